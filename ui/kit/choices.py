"""Controls that pick from a list, switch, or hold text."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

import streamlit as st

from ui.host.widgets import Binding, RefusalError, bound, bound_to_options, distinct, run_input
from ui.kit.settings import Control, LinkReader, Pairs
from ui.kit.text import capital, listed, not_markdown

Option = TypeVar("Option", bound=str)


def _option(text: str, options: Collection[Option]) -> Option:
    for option in options:
        if option.casefold() == text.strip().casefold():
            return option
    raise ValueError(
        f"it must be {listed(list(options), 'or')}"
        if 0 < len(options) <= 8
        else "there is no such choice. Pick one on the page"
    )


@dataclass(frozen=True)
class Choice(Control[Option], Generic[Option]):
    """One of `options`, which map the ids that links hold to their labels. With just one, nothing is drawn."""

    label: str
    options: Mapping[Option, str]
    default: Option
    _: KW_ONLY
    style: Literal["list", "buttons"] = "list"
    help: str | None = None

    def parse(self, text: str) -> Option:
        return _option(text, self.options)

    def offered(self, value: Option) -> Mapping[Option, str]:
        return self.options

    def short_label(self, option: str) -> str:
        """What the closed box shows, if not the option's whole label."""
        return ""

    def draw(self, value: Option, binding: Binding) -> None:
        labels = distinct({str(option): label for option, label in self.offered(value).items()})
        if len(labels) < 2:
            return
        if self.style == "buttons":
            tied = bound_to_options(binding, value, {id: not_markdown(text) for id, text in labels.items()})
            st.segmented_control(
                not_markdown(self.label), default=value, required=True, help=self.help, **tied
            )
            return

        def choose(option: str) -> None:
            if option in labels:
                binding.commit(option)

        box = {"label": self.label, "help": self.help, "placeholder": None, "lines": 1, "text": labels[value]}
        content = box | {
            "value": value,
            "options": [(id, label, self.short_label(id) or label) for id, label in labels.items()],
        }
        run_input("picker", content, choose, key=binding.key, kind="pick", holds=value)


@dataclass(frozen=True)
class Choices(Control[tuple[str, ...]]):
    """Any of `options`. The parameter repeats, and stands blank for none."""

    label: str
    options: Mapping[str, str]
    default: tuple[str, ...]
    _: KW_ONLY
    help: str | None = None

    def read(self, name: str, link: LinkReader) -> tuple[str, ...]:
        chosen = link.each(name, lambda text: _option(text, self.options))
        return self.default if chosen is None else tuple(dict.fromkeys(chosen))

    def write(self, name: str, value: tuple[str, ...]) -> Pairs:
        return [(name, option) for option in value or ("",)]

    def draw(self, value: tuple[str, ...], binding: Binding) -> None:
        tied = bound_to_options(binding, list(value), distinct(self.options))
        st.multiselect(self.label, default=list(value), help=self.help, wrap=True, **tied)


@dataclass(frozen=True)
class Switch(Control[bool]):
    label: str
    default: bool = False
    _: KW_ONLY
    help: str | None = None

    def parse(self, text: str) -> bool:
        return _option(text, {"on": "", "off": ""}) == "on"

    def format(self, value: bool) -> str:
        return "on" if value else "off"

    def draw(self, value: bool, binding: Binding) -> None:
        st.toggle(self.label, value, help=self.help, **bound(binding, value))


@dataclass(frozen=True)
class Text(Control[str]):
    """Whatever the user types, kept as typed. The page judges it.

    Set `blank_waits` if emptying the box removes it. It then counts as empty only once it is left.
    """

    label: str
    default: str = ""
    _: KW_ONLY
    longest: int = 200
    lines: int = 1
    blank_waits: bool = False
    placeholder: str | None = None
    help: str | None = None

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise ValueError(f"it is over {self.longest:,} characters long")
        return text

    def inherit(self, before: Self, value: str) -> str:
        return self.default if value == before.default else value

    def draw(self, value: str, binding: Binding) -> None:
        def on_input(text: str) -> None:
            try:
                self.parse(text)
            except ValueError as error:
                raise RefusalError(f"{capital(str(error))}.") from None
            binding.commit(text)

        content = {
            "label": self.label,
            "help": self.help,
            "placeholder": self.placeholder,
            "lines": self.lines,
            "blankWaits": self.blank_waits,
            "text": value,
        }
        run_input("box", content, on_input, key=binding.key, kind="text", holds=value)


@dataclass(frozen=True)
class Absent(Control[Any]):
    """A setting that the others leave no use for. It is neither drawn nor in the link."""

    is_present = False

    default: Any = None

    def read(self, name: str, link: LinkReader) -> Any:
        return self.default

    def write(self, name: str, value: Any) -> Pairs:
        return []

    def draw(self, value: Any, binding: Binding) -> None:
        pass


class Tab(NamedTuple):
    label: str
    show: Callable[..., None]  # given the page's `View`, and whatever the page passes to `View.tabs`
    question: str = ""  # for a page whose title follows its tab
    group: str = ""  # tabs with the same one are nested under a single tab of that name
    for_one: bool = False  # it shows a single character, even when the page is about the whole party


@dataclass(frozen=True)
class Tabs(Control[str]):
    """The open tab, whose content `View.tabs` draws.

    A tab's function needs the page's other settings, so this one is declared in a subclass, beside those functions.
    """

    options: Mapping[str, Tab]
    default: str

    def parse(self, text: str) -> str:
        return _option(text, self.options)

    def draw(self, value: str, binding: Binding) -> None:
        def choose(tab: str) -> None:
            if tab in self.options:
                binding.commit(tab)

        groups: dict[str, list[str]] = {}
        for id, tab in self.options.items():
            groups.setdefault(tab.group or tab.label, []).append(id)
        nested = next(ids for ids in groups.values() if value in ids)
        labels = [(ids[0], label) for label, ids in groups.items()]
        run_input("tabs", {"labels": labels, "open": nested[0]}, choose, key=binding.key)
        with st.empty():
            if len(nested) > 1:
                labels = [(id, self.options[id].label) for id in nested]
                run_input(
                    "tabs",
                    {"labels": labels, "open": value},
                    choose,
                    key=f"{binding.key}-nested",
                    kind="nested",
                )
