"""The user's table of skills: its rows as a link writes them, and what each row asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import BoolArray, FloatArray, IntArray
from core.rules.pointbuy import PointBuyRule, SkillKind

MOST_SKILLS = 200
NO_DEFAULT = "-trained"  # after a difficulty: this skill cannot be used untrained

_ROW = re.compile(r"(?P<name>.*):(?P<attribute>[^:/]*)(/(?P<difficulty>[^:/]*))?:(?P<rest>[^:/]*)", re.DOTALL)
# The row's own punctuation travels in the wanted cell as look-alikes.
_DISGUISE = str.maketrans(":*/", "\N{RATIO}\N{ASTERISK OPERATOR}\N{DIVISION SLASH}")
_UNDISGUISE = {stand_in: mark for mark, stand_in in _DISGUISE.items()}


class TooManySkillsError(ValueError):
    """A table past the stated limit."""


class Row(NamedTuple):
    """A row as typed. A blank cell is None."""

    name: str | None
    attribute: str | None
    difficulty: str | None
    wanted: str | None
    importance: str | None


def split_row(text: str) -> Row:
    """Read `name:attribute/difficulty:wanted*importance` from the right, so that a name may hold anything.

    >>> split_row("Lore: Ancient:IQ/A:75%*2")
    Row(name='Lore: Ancient', attribute='IQ', difficulty='A', wanted='75%', importance='2')
    """
    found = _ROW.fullmatch(text) or _ROW.fullmatch(f"{text}:") or _ROW.fullmatch(f"{text}::")
    assert found  # with two colons added, any text is a name
    wanted, _, importance = found["rest"].partition("*")
    wanted = wanted.translate(_UNDISGUISE)
    return Row(
        *(cell or None for cell in (*found.group("name", "attribute", "difficulty"), wanted, importance))
    )


def join_row(row: Row) -> str:
    name, attribute, difficulty, wanted, importance = (cell or "" for cell in row)
    wanted = wanted.translate(_DISGUISE)
    return f"{name}:{attribute}/{difficulty}:{wanted}" + (
        f"*{importance}" if importance not in ("", "1") else ""
    )


@dataclass(frozen=True)
class Wish:
    """A skill, with the level or the chance that it must reach, if any."""

    name: str
    attribute: str
    kind: SkillKind
    level: int | None = None
    chance: float | None = None
    importance: float = 1
    needs_training: bool = False

    @property
    def has_target(self) -> bool:
        return self.level is not None or self.chance is not None

    def met(self, level: IntArray, chance: FloatArray) -> BoolArray:
        """A chance counts as it prints, so 83.8% is met by 83.796%; but only certainty meets 100%."""
        if self.chance is None:
            return level >= (-np.inf if self.level is None else self.level)
        slack = 1e-12 if self.chance == 1 else min(0.0005, self.chance / 2)
        return chance >= self.chance - slack

    def target_text(self, rule: PointBuyRule) -> str:
        if self.chance is not None:
            return f"{100 * self.chance:g}%"
        return "" if self.level is None else rule.level_text(self.level)


def _target(text: str, rule: PointBuyRule) -> tuple[int | None, float | None]:
    typed = "".join(text.split()).casefold().replace("−", "-").removesuffix("+")
    if not typed:
        return None, None
    if found := re.fullmatch(r"([0-9]{1,3}([.,][0-9]+)?)%", typed):
        percent = float(found[1].replace(",", "."))
        if percent <= 100:
            return None, percent / 100
    for level, name in rule.names.items():
        if typed in (name.casefold(), re.sub(r"\D", "", name)):
            return level, None
    # Where a level includes the attribute, "+2" means two above it to a player, and never level 2.
    sign = "" if rule.adds_attribute else "[+-]?"
    if not rule.names and re.fullmatch(sign + "[0-9]{1,3}", typed) and len(text.split()) == 1:
        return int(typed), None
    example = rule.level_text(rule.ordinary + 2)
    raise ValueError(f"“{text}” is neither a {rule.level_name}, such as {example}, nor a chance, such as 75%")


def _wish(row: Row, name: str, rule: PointBuyRule) -> Wish:
    if blank := [cell for cell in ("attribute", "difficulty") if not getattr(row, cell)]:
        raise ValueError(f"it has no {' and no '.join(blank)}")
    attribute = next((found for found in rule.attributes if found.id == row.attribute), None)
    if attribute is None:
        raise ValueError(f"this game has no attribute “{row.attribute}”")
    difficulty = str(row.difficulty)
    kinds = {kind.id: kind for kind in rule.kinds(attribute)}
    if (kind := kinds.get(difficulty.removesuffix(NO_DEFAULT))) is None:
        raise ValueError(
            f"a skill on {attribute.id} must be one of {', '.join(k.name for k in kinds.values())}"
        )
    level, chance = _target(row.wanted or "", rule)
    importance = float(row.importance or 1)
    return Wish(name, attribute.id, kind, level, chance, importance, difficulty.endswith(NO_DEFAULT))


def read_rows(rows: Sequence[Row], rule: PointBuyRule) -> tuple[tuple[Wish, ...], list[str]]:
    """The rows that can be used, and a sentence that names each one that cannot."""
    if len(rows) > MOST_SKILLS:
        raise TooManySkillsError(f"The table has {len(rows):,} skills, and the limit is {MOST_SKILLS}.")
    wishes, faults = [], []
    for number, row in enumerate(rows, start=1):
        name = row.name if row.name and row.name.strip() else None
        try:
            wishes.append(_wish(row, name or f"Row {number}", rule))
        except ValueError as error:
            faults.append(f"Row {number}{f', “{name}”,' if name else ''} is not counted yet: {error}.")
    return tuple(wishes), faults
