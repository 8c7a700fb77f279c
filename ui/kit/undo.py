"""Acts that overwrite or remove something: each says what it did, and can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from core.campaign import history
from core.campaign.history import Act, ViewChange
from core.campaign.merging import merge_links
from ui.kit import blocks, saved_views
from ui.kit.games import PageSettings
from ui.kit.storage import storage
from ui.kit.visit import Visit, visit

_LAST = "last-action"


@dataclass(frozen=True)
class _Remark:
    """What is said beside a button, until the view changes or the visitor leaves the page."""

    spot: str
    message: str
    visit: Visit
    view: PageSettings
    failed: bool
    can_undo: bool


def say(spot: str, message: str, *, failed: bool = False, can_undo: bool = False) -> None:
    """Keep `message` for `show_last_action` at the same `spot`."""
    st.session_state[_LAST] = _Remark(spot, message, visit(), visit().settings, failed, can_undo)


def _view_change(before: PageSettings) -> ViewChange | None:
    page, after = visit().page, visit().settings
    old, new = (saved_views.whole_link(page, settings) for settings in (before, after))
    names = [name for name in old | new if old.get(name) != new.get(name)]
    old, new = ({name: link[name] for name in names if name in link} for link in (old, new))
    return ViewChange(page=page, game=after.system, before=old, after=new) if names else None


@contextmanager
def undoable(spot: str, message: str, *, failed: bool = False) -> Iterator[None]:
    """Make all that changes within, in the view or the campaign, one act."""
    campaign, settings = storage().campaign, visit().settings
    yield
    done = Act.between(
        campaign, storage().campaign, message, saved_views.tables(settings), _view_change(settings)
    )
    if visit().refusal:
        message, failed, visit().refusal = visit().refusal, True, ""
    if changed := bool(done.entries or done.view):
        visit().save(partial(history.recorded, act=done))
    say(spot, message, failed=failed, can_undo=changed)


def act(spot: str, message: str, *, failed: bool = False, **changes: Any) -> None:
    """Change settings, as one act."""
    with undoable(spot, message, failed=failed):
        if changes:
            visit().change(changes)


def undo(spot: str, done: Act) -> None:
    current, before = visit(), storage().campaign
    if done not in history.acts(before) or not current.save(partial(history.undone, act=done)):
        return
    shown = current.settings.system
    current.follow_rules(before)
    if done.view and (done.view.page, done.view.game) == (current.page, shown):
        link = saved_views.whole_link(current.page, current.settings)
        link = merge_links(done.view.after, done.view.before, link, done.tables)
        current.settings = saved_views.reopened(type(current.settings), link, current.settings.house)
    current.follow_party(before)
    earlier = history.acts(storage().campaign)
    more = f" Before that: {earlier[-1].message}" if earlier else ""
    say(spot, f"Undone.{more}", can_undo=bool(earlier))


def _last_remark(spot: str) -> _Remark | None:
    last: _Remark | None = st.session_state.get(_LAST)
    if last is None or last.spot != spot or last.visit is not visit():
        return None
    return last if last.view.values == visit().settings.values else None


def has_last_action(spot: str) -> bool:
    return _last_remark(spot) is not None


def show_last_action(spot: str) -> None:
    """What the last button did, near that button, until something else changes."""
    with st.empty():
        if last := _last_remark(spot):
            with st.container(horizontal=True, vertical_alignment="center", key=f"said-{spot}"):
                if last.failed:
                    blocks.notice(last.message)
                else:
                    st.html(blocks.markup('<div class="rc-done" role="status">{}</div>', last.message))
                if last.can_undo and (acts := history.acts(storage().campaign)):
                    st.button("Undo", key="undo", on_click=undo, args=(spot, acts[-1]))
