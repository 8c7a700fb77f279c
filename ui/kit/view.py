"""One visitor's view of one page: their settings, kept in step with the widgets and the address bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import streamlit as st

from core.dice import DiceError
from core.rules.games import AnyRule, GameRule
from ui.host.scripts import run_script
from ui.host.widgets import Binding
from ui.kit import blocks
from ui.kit.answer import Answer, show_answer
from ui.kit.charts import Chart
from ui.kit.choices import Tabs
from ui.kit.frames import AnswerDrawing, Frame, OwnDrawing, offer_frames
from ui.kit.games import PageSettings
from ui.kit.link_offers import show_offers
from ui.kit.party import WhoSettings
from ui.kit.scene_saving import show_save_scene
from ui.kit.share import end_share, has_share_button, share_button
from ui.kit.storage import storage
from ui.kit.visit import visit

Page = TypeVar("Page", bound=PageSettings, covariant=True)


def with_your_rule(
    kind: type[AnyRule], draw: Callable[["View[Page]", GameRule[AnyRule]], None]
) -> Callable[["View[Page]"], None]:
    """A tab that has nothing to show unless your game has a rule of this kind."""

    def tab(view: "View[Page]") -> None:
        if entry := view.settings.yours(kind):
            draw(view, entry)
        else:
            blocks.note("Choose a game that has a rule for this page to see this.")

    return tab


def _save_in_browser() -> None:
    """Put the view's link in the address bar, and the campaign's changes in the browser's storage.

    Every change is made in a callback, before the run. Sent first, it is saved by the time that the page shows it.
    """
    current = visit()
    content = {"page": current.page, "query": current.query, "storage": storage().message()}
    run_script("page", content, key="address")


def _storage_notice() -> str:
    held = storage()
    if held.unreadable:
        cause = (
            f"The campaign in this browser cannot be opened, and has been left as it is. {held.unreadable[1]}"
        )
    elif held.problem:
        cause = f"This browser's storage is {held.problem}."
    else:
        return ""
    return (
        f"{cause} Your changes will be lost when you close this tab, unless you download them from Campaign."
    )


class View(Generic[Page]):
    """What a page draws its controls with. `settings` holds their values."""

    def __init__(self, model: type[Page], question: str | Callable[[Page], str]) -> None:
        current = visit()
        arriving = current.settings is None
        if arriving:
            current.arrive(model)
        if (link := current.link) != current.addresses[-1]:
            current.addresses.append(link)
            # On arrival this would add to the history. address.js sets the address then, and stops that after.
            if not arriving:
                st.query_params.from_dict(link)
        _save_in_browser()
        st.title(question if isinstance(question, str) else question(self.settings), anchor=False)
        # Always one element, so that what follows keeps its place, and its focus, when the notices go.
        with st.container(key="notices"):
            blocks.notices(list(filter(None, [current.refusal, _storage_notice(), *current.notices])))
            show_offers()

    @property
    def settings(self) -> Page:
        settings: Page = visit().settings
        return settings

    def change(self, **changes: Any) -> None:
        """Change settings, from a button's or a widget's callback."""
        visit().change(changes)

    def binding(self, name: str) -> Binding:
        page = visit().page

        def commit(value: Any) -> None:
            if visit().page == page:  # a control's last message may arrive after a change of page
                self.change(**{name: value})

        return Binding(f"{page}-{name}", commit, lambda: self.settings.values.get(name))

    def draw(self, *names: str) -> None:
        """Draw settings' controls, one under another."""
        for name in names:
            self.settings.control_to_draw(name).draw(self.settings.values[name], self.binding(name))

    def row(self, *names: str) -> None:
        """Draw settings' controls side by side, wrapping on a narrow screen."""
        with st.container(horizontal=True, vertical_alignment="bottom", key=f"row-{names[0]}"):
            self.draw(*names)

    @contextmanager
    def more(self, label: str = "More") -> Iterator[bool]:
        """A closed section for the rarer controls. Draw them only if it yields True."""
        with st.expander(label, type="compact", key=f"more-{visit().page}", on_change="rerun") as section:
            yield bool(section.open)

    def tabs(self, name: str = "tab", *arguments: object) -> None:
        """Draw the `Tabs` setting `name`, and compute the open tab alone. A rule that fails there spoils no more."""
        tabs, current = self.settings.controls[name], self.settings.values[name]
        assert isinstance(tabs, Tabs)
        self.draw(name)
        with st.container(key=f"open-{name}-{current}"):
            if (
                tabs.options[current].for_one
                and isinstance(self.settings, WhoSettings)
                and self.settings.is_party
            ):
                blocks.note(f"This is for {self.settings.subject}. Choose another character under “Who?”.")
            try:
                tabs.options[current].show(self, *arguments)
            except DiceError as error:
                blocks.notice(blocks.rule_failure(error))

    def answer(self, answer: Answer, *, appendix: Callable[[], str] = str) -> None:
        """Show the page's own answer. Share goes beside the first, and adds `appendix` to the view's file."""
        show_answer(answer)
        if not has_share_button():
            with st.container(horizontal=True, vertical_alignment="center", key="answer-actions"):
                share_button(answer, appendix)
                if self.settings.can_be_scene:
                    show_save_scene()

    def follow(
        self, *names: str, answer: Callable[[Any], Answer], chart: Callable[[Any], Chart | None] | None = None
    ) -> None:
        """Have the answer and the chart just drawn follow these numbers and choices, with no round trip.

        `answer` and `chart` are called outside any session, and must depend on the settings that they are given alone.
        """
        offer_frames(visit().page, self.settings, names, AnswerDrawing(answer, chart))

    def prepare(self, *names: str, compute: Callable[[Any], Frame | None]) -> None:
        """For a page without one answer: compute an option while the visitor is still choosing it.

        That fills the page's caches. Any frame that it returns goes to the script that has called `offerStage`.
        """
        offer_frames(visit().page, self.settings, names, OwnDrawing(compute))

    def share(self) -> None:
        """End the page with Share, if no answer has it."""
        end_share()
