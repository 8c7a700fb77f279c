"""Rolls as a player types them: named, echoed in words, and worked out or refused."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from core.dice import DiceError, Distribution, Reading, describe, evaluate, parse

MOST_ROLLS = 6
MOST_VARIABLES = 8

_NAMED = re.compile(r'((?:[^#"“”]|["“”][^"“”]*["“”])*+)#(.*)', re.DOTALL)
# Quoted text and keywords take their spaces with them, so that the group matches only between two values.
_GAP = re.compile(
    r'["“”][^"“”]*["“”]|\s*+\b(?:if|then|else|and|or|not|mod|repeat|until)\b\s*|(?<=[\w)}%!])( +)(?=[\w({])|\s+',
    re.IGNORECASE,
)


@dataclass(frozen=True)
class TypedRoll:
    """One roll, with either its `odds` and `words` or its `error`. `readings` are other things it may mean."""

    name: str
    formula: str
    odds: Distribution | None = None
    words: str = ""
    error: str = ""
    position: int | None = None
    readings: tuple[Reading, ...] = ()
    lost_plus: bool = False  # the reading is that a space stands for a +
    is_test: bool = False  # gives 1 for yes and 0 for no


def split_name(text: str) -> tuple[str, str]:
    """The formula, and the name that follows a #.

    >>> split_name("4d6kh3 # Heroic")
    ('4d6kh3 ', 'Heroic')
    """
    named = _NAMED.match(text)
    return (named[1], named[2].strip()) if named else (text, "")


def variables(texts: Iterable[str]) -> tuple[str, ...]:
    """The names that these rolls leave free, in order, up to the limit."""
    return tuple(dict.fromkeys(name for text in texts for name in _free_names(text)))[:MOST_VARIABLES]


def work_out(text: str, values: Mapping[str, float] | None = None) -> TypedRoll:
    """A roll's odds, or what is wrong with it. It never raises."""
    given = values or {}
    return _worked_out(text, tuple((name, given[name]) for name in _free_names(text) if name in given))


@lru_cache(maxsize=64)
def _free_names(text: str) -> tuple[str, ...]:
    try:
        return parse(split_name(text)[0]).names
    except DiceError:
        return ()


# Refusals are kept too, so that a costly roll is paid for once while its neighbours are edited.
@lru_cache(maxsize=32)
def _worked_out(text: str, values: tuple[tuple[str, float], ...]) -> TypedRoll:
    formula, own_name = split_name(text)
    name, suffix = own_name or formula.strip(), text[len(formula) :]
    if values and len(values) < len(_free_names(text)):
        return TypedRoll(name, formula, error=f"The rolls can have {MOST_VARIABLES} free names between them.")
    added = tuple(Reading(label, other + suffix) for label, other in _with_plus_signs(formula))
    roll = TypedRoll(name, formula, readings=added, lost_plus=bool(added))
    try:
        odds, words = evaluate(formula, **dict(values)), describe(formula, **dict(values))
    except DiceError as error:
        readings = tuple(Reading(label, other + suffix) for label, other in error.readings)
        roll = replace(roll, readings=readings, lost_plus=False) if readings else roll
        return replace(roll, error=error.message, position=error.position)
    return replace(roll, odds=odds, words=words, is_test=parse(formula).is_test)


def _with_plus_signs(formula: str) -> tuple[Reading, ...]:
    """A + typed into an address arrives as a space. That breaks `3d6+2`, and turns `2+d6` into two dice."""
    added = _GAP.sub(lambda gap: "+" if gap[1] else gap[0], formula)
    # An address loses every +, so a roll that still has one did not come that way.
    if added == formula or "+" in formula:
        return ()
    try:
        parse(added)
    except DiceError as error:
        if not error.readings:
            return ()
    return (Reading("Add them", added),)
