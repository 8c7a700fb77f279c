"""Rolls as a player types or pastes them: named, echoed in words, and worked out, asked about or refused.

A `stored` roll came in a link. If it is in our language it has that meaning, whatever another tool would say.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from core.dice import DiceError, Distribution, OverAllowanceError, allowance, describe, evaluate, parse
from core.dice.limits import ROLL_WORK
from core.dice.pasted.translation import Meaning, canonical, translate

MOST_ROLLS = 6
MOST_VARIABLES = 8

_NAMED = re.compile(r'((?:[^#"“”]|["“”][^"“”]*["“”])*+)#(.*)', re.DOTALL)
# Chat bots roll `3#1d20` three times over, so what follows that # is no name.
_REPEATS = re.compile(r"^\s*\d+#(?=\d*[dk]\d)", re.IGNORECASE)
# Quoted text and keywords take their spaces with them, so that the group matches only between two values.
_GAP = re.compile(
    r'["“”][^"“”]*["“”]|\s*+\b(?:if|then|else|and|or|not|mod|repeat|until)\b\s*|(?<=[\w)}%!])( +)(?=[\w({])|\s+',
    re.IGNORECASE,
)


class Offer(NamedTuple):
    """Something that a roll may mean. `text` replaces what was typed, and `roll` is that, worked out."""

    label: str
    text: str
    roll: "TypedRoll"


@dataclass(frozen=True)
class TypedRoll:
    """One roll, with its `odds` and `words`, its `error`, or a `question` that one of `readings` answers."""

    name: str
    formula: str
    odds: Distribution | None = None
    words: str = ""
    error: str = ""
    position: int | None = None
    question: str = ""
    readings: tuple[Offer, ...] = ()
    lost_plus: bool = False  # the first reading is that a space stands for a +
    is_test: bool = False  # gives 1 for yes and 0 for no
    is_named: bool = False
    is_translated: bool = False  # `formula` is not what was typed


class _Parsed(NamedTuple):
    """How a text is taken. With a `question`, there is no one formula yet."""

    taken: Meaning
    others: tuple[Meaning, ...] = ()
    question: str = ""
    lost_plus: bool = False


def split_name(text: str) -> tuple[str, str]:
    """The formula, and the name that follows a #.

    >>> split_name("4d6kh3 # Heroic")
    ('4d6kh3 ', 'Heroic')
    """
    named = _NAMED.match(text)
    return (named[1], named[2].strip()) if named else (text, "")


def variables(texts: Iterable[str], stored: Collection[str] = ()) -> tuple[str, ...]:
    """The names that these rolls leave free, in order, up to the limit."""
    names = (name for text in texts for name in _free_names(text, text in stored))
    return tuple(dict.fromkeys(names))[:MOST_VARIABLES]


def work_out(text: str, values: Mapping[str, float] | None = None, *, stored: bool = False) -> TypedRoll:
    """A roll's odds, or what is wrong with it. It never raises."""
    given = values or {}
    used = tuple((name, given[name]) for name in _free_names(text, stored) if name in given)
    return _worked_out(text, used, stored)


def differs_when_stored(text: str) -> bool:
    """Whether a link has to say that this roll was typed, for it to be taken the same way again."""
    return _parsed(text, True) != _parsed(text, False)


def _split(text: str, stored: bool) -> tuple[str, str]:
    return split_name(text if stored else _REPEATS.sub("", text))


@lru_cache(maxsize=64)
def _parsed(text: str, stored: bool) -> _Parsed:
    formula = _split(text, stored)[0]
    found, as_written = translate(formula), Meaning("", formula)
    ours = canonical(formula)
    others = tuple(each for each in found.meanings if not each.is_ours)
    added = _with_plus_signs(formula)
    is_plain = not others and not found.question and (ours or found.bare == formula.strip())
    if is_plain or (stored and (ours or added)):
        if not found.question:
            others = tuple(each._replace(label="As another tool reads it") for each in others)
        return _Parsed(as_written, added + others, lost_plus=bool(added))
    if found.question:
        return _Parsed(Meaning("", found.bare), found.meanings, found.question)
    return _Parsed(found.meanings[0] if found.meanings else Meaning("", found.bare))


def _names(formula: str) -> tuple[str, ...]:
    try:
        return parse(formula).names
    except DiceError:
        return ()


@lru_cache(maxsize=64)
def _free_names(text: str, stored: bool) -> tuple[str, ...]:
    parsed = _parsed(text, stored)
    if not parsed.question:
        return _names(parsed.taken.formula)
    # While it is being asked about, only a name that every reading has is sure to be one.
    each = [_names(meaning.formula) for meaning in parsed.others]
    return tuple(name for name in next(iter(each), ()) if all(name in names for names in each))


# Refusals are kept too, so that a costly roll is paid for once while its neighbours are edited.
@lru_cache(maxsize=32)
def _worked_out(text: str, values: tuple[tuple[str, float], ...], stored: bool) -> TypedRoll:
    typed, own_name = _split(text, stored)
    parsed = _parsed(text, stored)
    formula, label = parsed.taken.formula, own_name or parsed.taken.name
    is_translated = formula != typed
    name = label or (translate(typed).bare if is_translated else typed).strip()
    roll = TypedRoll(name, formula, is_named=bool(label), is_translated=is_translated)
    if values and len(values) < len(_free_names(text, stored)):
        return replace(
            roll,
            error=(
                "Each name with no value becomes a slider, "
                f"and the page can show {MOST_VARIABLES} sliders. Put numbers in place of some names."
            ),
        )
    # Together, the readings may cost as much as two rolls. Any past that goes without its average.
    with allowance(2 * ROLL_WORK):
        readings = tuple(_offer(meaning, own_name, dict(values)) for meaning in parsed.others)
    roll = replace(roll, readings=readings, lost_plus=parsed.lost_plus)
    if parsed.question:
        return replace(roll, question=parsed.question) if readings else replace(roll, error=parsed.question)
    return _computed(roll, dict(values))


def _offer(meaning: Meaning, own_name: str, values: Mapping[str, float]) -> Offer:
    name, formula = own_name or meaning.name, meaning.formula.strip()
    text = f"{formula} # {name}" if name else formula
    roll = TypedRoll(name or formula, formula)
    with suppress(OverAllowanceError):
        roll = _computed(roll, values)
    return Offer(meaning.label, text, roll)


def _computed(roll: TypedRoll, values: Mapping[str, float]) -> TypedRoll:
    try:
        odds, words = evaluate(roll.formula, **values), describe(roll.formula, **values)
    except DiceError as error:
        return replace(roll, error=error.message, position=error.position)
    return replace(roll, odds=odds, words=words, is_test=parse(roll.formula).is_test)


def _with_plus_signs(formula: str) -> tuple[Meaning, ...]:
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
    return (Meaning("Add them", added),)
