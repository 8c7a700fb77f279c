"""A party: characters with a name, and the traits in which they differ from the average person."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from core.campaign.merging import unused_name
from core.rules.base import Trait, values_from_sheet

MOST_MEMBERS = 12
LONGEST_NAME = 40
CHARACTER_PREFIX = "pc:"  # before a name, where a link says whom a view is about
_MOST_TRAITS = 60
_TRAIT = re.compile(r"(\w{1,60})=(-?[0-9]{1,12})")


@dataclass(frozen=True)
class Character:
    """Its traits are keyed as `Game.character_traits` is. One that the game in view does not ask for is kept."""

    name: str
    traits: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, name: str, sheet: Mapping[str, int | None]) -> Self:
        return cls(name, tuple(sorted((key, held) for key, held in sheet.items() if held is not None)))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError.

        >>> Character.parse('"Sir: Brom":strength=16:hp=33')
        Character(name='Sir: Brom', traits=(('hp', 33), ('strength', 16)))
        """
        name, *cells = split_cells(text)
        if len(name) > LONGEST_NAME:
            raise ValueError(f"a name is at most {LONGEST_NAME} characters long")
        found = [_TRAIT.fullmatch(cell.strip()) for cell in cells]
        if not all(found) or len(found) > _MOST_TRAITS:
            raise ValueError("a character is a name and whole numbers, as in Brom:hp=33:strength=16")
        return cls.of(name, {each[1]: int(each[2]) for each in found if each})

    @property
    def text(self) -> str:
        return join_cells([self.name, *(f"{key}={held}" for key, held in self.traits)])

    @property
    def sheet(self) -> dict[str, int]:
        return dict(self.traits)

    def with_traits(self, changes: Mapping[str, int | None]) -> Self:
        """None removes a trait."""
        return self.of(self.name, {**self.sheet, **changes})

    def values(self, traits: Mapping[str, Trait]) -> dict[str, int]:
        """What the sheet gives for one rule's traits, less any that is `out_of_range`."""
        given, refused = values_from_sheet(traits, self.sheet), self.out_of_range(traits)
        return {name: held for name, held in given.items() if name not in refused}

    def out_of_range(self, traits: Mapping[str, Trait]) -> dict[str, int]:
        given = values_from_sheet(traits, self.sheet)
        return {
            name: held for name, held in given.items() if not traits[name].min <= held <= traits[name].max
        }


Party = tuple[Character, ...]


def by_name(party: Iterable[Character]) -> dict[str, Character]:
    """Each under a name of its own, since a table may hold a blank name or the same one twice.

    >>> list(by_name([Character("Brom"), Character(""), Character("brom ")]))
    ['Brom', 'Character 2', 'brom (2)']
    """
    named: dict[str, Character] = {}
    for position, character in enumerate(party, 1):
        name = " ".join(character.name.split()) or f"Character {position}"
        named[unused_name(name, named, LONGEST_NAME)] = character
    return named


def split_cells(text: str) -> list[str]:
    """The cells of a row as a link holds it. Raises ValueError."""
    try:
        return next(csv.reader([text], delimiter=":")) or [""]
    except csv.Error as error:
        raise ValueError("it must be one line, with a colon between its parts") from error


def join_cells(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=":").writerow(cells)
    return line.getvalue().removesuffix("\r\n")
