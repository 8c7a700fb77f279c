"""A control for the numbers that a game's rule asks for."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import Self

import streamlit as st

from core.rules.base import Trait, default_values, worth_naming
from ui.host.widgets import Binding, bound
from ui.kit.choices import Choice
from ui.kit.numbers import Number
from ui.kit.settings import Control, LinkReader, Pairs
from ui.kit.text import listed, not_markdown

_MOST_WORDS_LISTED = 9


@dataclass(frozen=True)
class Traits(Control[dict[str, int]]):
    """The numbers that a rule asks for. Each is a link parameter under its own name, such as `hp=60`.

    A trait that follows another is missing from the value until it is set; `full_values` fills it in.
    A named character's numbers are in the link already, so it holds only those that differ: `pc.Brom.hp=20`.
    """

    belongs_to_game = True

    traits: Mapping[str, Trait]
    _: KW_ONLY
    sliders: tuple[str, ...] = ()
    given: Mapping[str, int] = field(default_factory=dict)  # in place of the average person's
    owner: str = ""  # the name of the character whom they come from
    fixed: bool = False  # only the situation's traits can be changed

    @property
    def default(self) -> dict[str, int]:  # type: ignore[override]
        usual = {**default_values(self.traits), **self.given}
        return {name: usual[name] for name in self.traits if name in usual}

    @property
    def _asked(self) -> dict[str, Trait]:
        return {
            name: trait for name, trait in self.traits.items() if not (self.fixed and trait.of == "character")
        }

    def _is_owned(self, name: str) -> bool:
        return bool(self.owner) and self.traits[name].of == "character"

    def _parameter(self, name: str) -> str:
        plain = name.replace("_", "-")
        return f"pc.{self.owner}.{plain}" if self._is_owned(name) else plain

    def number(self, name: str) -> Number:
        trait = self.traits[name]
        typed = Number(trait.label, trait.default, trait.min, trait.max, whole=True, unit=trait.unit)
        return replace(typed, slider=(trait.min, trait.max)) if name in self.sliders else typed

    def numbers(self, value: dict[str, int]) -> Mapping[str, Number]:
        typed = (name for name, trait in self.traits.items() if not (trait.names or trait.is_switch))
        return {name: self.number(name) for name in typed if name in value}

    def column(self, name: str) -> Number | Choice[str]:
        """The trait as a column of `Rows`. Its cells give the trait's value through `int`."""
        return self._choice(name) if self.traits[name].names else self.number(name)

    def _choice(self, name: str) -> Choice[str]:
        trait = self.traits[name]
        names = {str(value): trait.names[value] for value in range(trait.min, trait.max + 1)}
        return Choice(trait.label, names, str(trait.default))

    @property
    def trait_parameters(self) -> frozenset[str]:
        return frozenset(map(self._parameter, self._asked))

    def parse_one(self, name: str, text: str) -> int:
        """A trait's value from its number or its word. A number comes first, even if it is also a value's name."""
        trait = self.traits[name]
        words = {_link_word(word): value for value, word in trait.names.items()}
        words |= {"off": 0, "on": 1} if trait.is_switch else {}
        try:
            return int(self.number(name).parse(text))
        except ValueError as error:
            if _link_word(text) in words:
                return words[_link_word(text)]
            if 0 < len(words) <= _MOST_WORDS_LISTED:
                raise ValueError(f"{error}, or one of {listed(list(words), 'and')}") from None
            raise

    def read(self, name: str, link: LinkReader) -> dict[str, int]:
        usual = self.default
        found = usual | {
            trait: link.one(self._parameter(trait), partial(self.parse_one, trait), usual.get(trait))
            for trait in self._asked
        }
        return {trait: held for trait in self.traits if (held := found.get(trait)) is not None}

    def write(self, name: str, value: dict[str, int]) -> Pairs:
        usual, named = self.default, worth_naming(self.traits, value)
        return [
            (self._parameter(trait), str(held))
            for trait, held in value.items()
            if trait in self._asked
            and (held != usual.get(trait) or (trait in named and not self._is_owned(trait)))
        ]

    def inherit(self, before: Self, value: dict[str, int]) -> dict[str, int]:
        """Keeps what the user typed where the new rule asks the same thing of the same character."""
        kept, usual = self.default, before.default
        for name, trait in self._asked.items():
            is_same = name in value and trait.is_on_scale_of(before.traits[name])
            if trait.of == "character" and self.owner != before.owner:
                continue
            if is_same and value[name] != usual.get(name) and trait.min <= value[name] <= trait.max:
                kept[name] = value[name]
        return kept

    def draw(self, value: dict[str, int], binding: Binding) -> None:
        rare = [name for name, trait in self._asked.items() if trait.rare]
        for name in self._asked:
            if name not in rare:
                self.draw_one(name, value, binding)
        if rare:
            self._draw_rare(rare, value, binding)

    def _draw_rare(self, names: list[str], value: dict[str, int], binding: Binding) -> None:
        """One button that names those that are set, and opens on them all."""
        chosen = [
            self.traits[name].phrase(held)
            for name, held in worth_naming(self.traits, value).items()
            if name in names
        ]
        with st.popover(
            not_markdown(", ".join(chosen)) or "Options",
            type="primary" if chosen else "secondary",
            key=f"rare-{binding.key}",
            on_change="rerun",
        ) as popover:
            for name in names if popover.open else ():
                self.draw_one(name, value, binding)

    def draw_one(self, name: str, value: dict[str, int], binding: Binding) -> None:
        trait = self.traits[name]

        def commit(held: int | None) -> None:
            changed = binding.latest() | {name: held}
            binding.commit({each: changed[each] for each in self.traits if changed.get(each) is not None})

        own = Binding(f"{binding.key}-{name}", commit, lambda: binding.latest().get(name))
        label = not_markdown(trait.label)
        if trait.follows and name not in self.given:
            # Left blank, it shows the value that it follows.
            self.number(name).draw_box(value.get(name), own, blank=str(value.get(trait.follows, "–")))
        elif trait.is_switch:
            st.toggle(label, bool(value[name]), **bound(own, bool(value[name]), convert=int, shape=label))
        elif trait.names:
            self._choice(name).draw(str(value[name]), replace(own, commit=lambda text: commit(int(text))))
        else:
            self.number(name).draw(value[name], own)


def _link_word(word: str) -> str:
    return "-".join(word.casefold().split())
