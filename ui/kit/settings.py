"""A page's settings, declared once: its link, its validation and its controls all derive from them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload
from urllib.parse import urlencode

from core.campaign.merging import Link as Link
from ui.host.widgets import Binding
from ui.kit.text import quoted

if TYPE_CHECKING:
    from ui.kit.numbers import Number

Value = TypeVar("Value")
Pairs = list[tuple[str, str]]

# What chat apps and Streamlit add to an address, which is no fault of the link's.
_NOT_OURS = ("utm_", "fbclid", "gclid", "embed")


class LinkReader:
    """Hands out a link's values, and collects a notice for each that cannot be used."""

    def __init__(self, link: Link) -> None:
        self._unread = dict(link)
        self.notices: list[str] = []

    def each(self, name: str, parse: Callable[[str], Value]) -> tuple[Value, ...] | None:
        """The good values of a repeating parameter, or None if the link leaves it out. Blank is no value."""
        if name not in self._unread:
            return None
        return tuple(self._parsed(name, [text for text in self._unread.pop(name) if text], parse))

    def one(self, name: str, parse: Callable[[str], Value], default: Value) -> Value:
        # A trait is spelt `current_hp` in its rule, and people type that.
        given = [*self._unread.pop(name, ()), *self._unread.pop(name.replace("-", "_"), ())]
        texts = list(dict.fromkeys(given))
        for text in texts[1:]:
            self.refuse(name, text, f"the link already gives {name} as {quoted(texts[0])}")
        return next(self._parsed(name, texts[:1], parse), default)

    def refuse(self, name: str, text: str, why: str) -> None:
        self.notices.append(f"The link's {quoted(f'{name}={text}')} was left out: {why}.")

    def finish(self) -> None:
        for name, texts in self._unread.items():
            if not name.startswith(_NOT_OURS):
                self.refuse(name, ", ".join(texts), "this view has no such setting")

    def _parsed(self, name: str, texts: Sequence[str], parse: Callable[[str], Value]) -> Iterator[Value]:
        for text in texts:
            try:
                yield parse(text)
            except ValueError as error:
                self.refuse(name, text, str(error).rstrip("."))


class Control(Generic[Value]):
    """One kind of setting: how it stands in a link, and how it is drawn."""

    default: Value
    # Whether it holds a character, which comes back when the visitor returns to its game.
    belongs_to_game: ClassVar[bool] = False
    is_present: ClassVar[bool] = True
    # If not, `PageSettings.from_campaign` gives its value.
    is_saved_with_view: ClassVar[bool] = True

    def parse(self, text: str) -> Value:
        """Raises ValueError, saying what was expected."""
        raise NotImplementedError

    def format(self, value: Value) -> str:
        return str(value)

    def read(self, name: str, link: LinkReader) -> Value:
        return link.one(name, self.parse, self.default)

    def write(self, name: str, value: Value) -> Pairs:
        return [(name, self.format(value))]

    def save(self, name: str, value: Value) -> Pairs:
        """The value as a campaign keeps it, where that differs from a link. `read` must take both."""
        return self.write(name, value)

    @property
    def most_rows(self) -> int:
        """For a table that the visitor adds rows to, which a campaign merges row by row. Otherwise 0."""
        return 0

    @property
    def trait_parameters(self) -> frozenset[str]:
        """The link parameters that a rule names, and that this control holds in place of its own."""
        return frozenset()

    def numbers(self, value: Value) -> Mapping[str, "Number"]:
        """The numbers that it draws, by their keys in its value, or under "" if its value is the number."""
        return {}

    def inherit(self, before: Self, value: Value) -> Value:
        """The value to hold now that another setting has changed this control, as a new game does."""
        if value == before.default:
            return self.default
        return self.read("value", LinkReader({"value": [text for _, text in before.write("value", value)]}))

    def draw(self, value: Value, binding: Binding) -> None:
        raise NotImplementedError


class Setting(Generic[Value]):
    """A field of `Settings`: a control, or a function that makes one from the settings declared above it.

    Its link parameter is its name, with hyphens for underscores. If the rule in view has a trait of that name, the
    trait keeps the parameter, as stored links expect, and the setting's becomes `view.<name>`.
    """

    def __init__(self, control: Control[Value] | Callable[[Any], Control[Value]], *, work: str = "") -> None:
        """`work` names what the visitor types here, such as "draft", if no link may take the place of their own."""
        self._control = control
        self.work = work

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.parameter = name.replace("_", "-")

    @overload
    def __get__(self, settings: None, owner: type) -> Self: ...
    @overload
    def __get__(self, settings: "Settings", owner: type) -> Value: ...
    def __get__(self, settings: "Settings | None", owner: type) -> Any:
        return self if settings is None else settings.values[self.name]

    def control(self, earlier: "Settings") -> Control[Value]:
        return self._control if isinstance(self._control, Control) else self._control(earlier)


class Settings:
    """The values of one view. They never change: `changed` gives new settings."""

    fields: ClassVar[dict[str, Setting[Any]]] = {}
    # The settings that only some tabs read, by each tab that does.
    tab_settings: ClassVar[Mapping[str, Collection[str]]] = {}

    def __init_subclass__(cls) -> None:
        cls.fields = cls.fields | {
            name: field for name, field in vars(cls).items() if isinstance(field, Setting)
        }

    def __init__(self, value_of: Callable[[Setting[Any], Control[Any]], Any]) -> None:
        self.values: dict[str, Any] = {}
        self.controls: dict[str, Control[Any]] = {}
        for name, field in self.fields.items():
            self.controls[name] = field.control(self)
            self.values[name] = value_of(field, self.controls[name])

    @classmethod
    def from_link(cls, link: Link, **given: Any) -> tuple[Self, list[str]]:
        """The settings that a link gives, and a notice for each part of it that could not be used.

        `given` holds the values of settings that are not in the link. A page may override this, to read shorthands.
        """
        return cls.from_parameters(link, given)

    @classmethod
    def from_parameters(cls, link: Link, given: Mapping[str, Any]) -> tuple[Self, list[str]]:
        """As `from_link`, but each parameter that is left out is at its default."""
        settings, notices = cls._read(link, given, {})
        # Which parameters the traits take is known only once the rule has been read.
        return cls._read(link, given, settings._renamed) if settings._renamed else (settings, notices)

    @classmethod
    def _read(
        cls, link: Link, given: Mapping[str, Any], renamed: Mapping[str, str]
    ) -> tuple[Self, list[str]]:
        reader = LinkReader(link)

        def value_of(field: Setting[Any], control: Control[Any]) -> Any:
            if field.name in given:
                return given[field.name]
            return control.read(renamed.get(field.name, field.parameter), reader)

        settings = cls(value_of)
        reader.finish()
        return settings, reader.notices

    def parameter(self, name: str) -> str:
        return self._renamed.get(name, self.fields[name].parameter)

    @cached_property
    def _renamed(self) -> dict[str, str]:
        """The parameter of each setting whose usual one is a trait's."""
        taken = frozenset().union(*(control.trait_parameters for control in self.controls.values()))
        return {
            name: f"view.{field.parameter}"
            for name, field in self.fields.items()
            if field.parameter in taken and not self.controls[name].trait_parameters
        }

    def control_to_draw(self, name: str) -> Control[Any]:
        """A page may override this, for a label that depends on settings declared further down."""
        return self.controls[name]

    def changed(self, **changes: Any) -> Self:
        """These settings with some values replaced. Those that depend on them follow."""
        return self._rebuilt(changes, reset=())

    def _rebuilt(self, changes: Mapping[str, Any], reset: Collection[str]) -> Self:
        def value_of(field: Setting[Any], control: Control[Any]) -> Any:
            if field.name in changes:
                return changes[field.name]
            before, value = self.controls[field.name], self.values[field.name]
            if field.name in reset or type(control) is not type(before):
                return control.default
            return value if control == before else control.inherit(before, value)

        return type(self)(value_of)

    def uncached(self) -> Self:
        """A copy that holds none of the results computed for this view, and so is cheap to keep."""
        copy = object.__new__(type(self))
        copy.values, copy.controls = self.values, self.controls
        return copy

    @property
    def unused(self) -> set[str]:
        """The settings that make no difference to this view."""
        of_tabs = {name for names in self.tab_settings.values() for name in names}
        return of_tabs.difference(self.tab_settings.get(self.values.get("tab", ""), ()))

    def without_unused(self) -> Self:
        """The same view, with nothing that was typed elsewhere on its page."""
        return self._rebuilt({}, reset=self.unused)

    def to_link(self) -> dict[str, list[str]]:
        """Every setting in use, defaults too, so that the link keeps its meaning when a default changes.

        An unused one stays only if it has been changed, so that a reload keeps it.
        """
        idle = {name for name in self.unused if self.values[name] == self.controls[name].default}
        # A house rule is long and unreadable, so it goes last.
        names = sorted((name for name in self.fields if name not in idle), key=lambda name: name == "house")
        return as_link(
            pair
            for name in names
            for pair in self.controls[name].write(self.parameter(name), self.values[name])
        )


def as_link(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    link: dict[str, list[str]] = {}
    for parameter, text in pairs:
        link.setdefault(parameter, []).append(text)
    return link


def query_string(link: Link) -> str:
    return urlencode(link, doseq=True, safe=":/,=")
