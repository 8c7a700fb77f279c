"""The step in front of the parser: everything that a pasted roll may mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..ambiguity import count_or_total
from ..api import resolve
from ..errors import DiceError, Reading
from ..limits import MAX_LENGTH
from ..parsing import parse
from .cleanup import BareFormula, bare_formulas
from .dialects import DIALECTS, Dialect
from .spelling import UnsupportedError
from .terms import BRACKETS, ForeignError, rewritten, spellings_of

_MOST_WORDINGS = 6
# No other tool has statements, conditions, tables or symbols.
_ONLY_OURS = re.compile(r"=[^=;]*;|^\s*if\b|\bthen\b.*\belse\b|\blookup\s*\(|d\{\s*[\"“]", re.IGNORECASE)
_DICE_AS_A_NAME = re.compile(r"d\d")
_AS_WRITTEN = "As written"


class Meaning(NamedTuple):
    """One reading of a pasted roll. `label` says whose it is, and `name` is what the text called the roll."""

    label: str
    formula: str
    name: str = ""
    is_ours: bool = False  # it is what `evaluate` makes of the text


@dataclass(frozen=True)
class Translation:
    """`bare` is the text without commands and labels. With a `question`, a person must pick the meaning.

    With no meanings, the parser's error about `bare` stands, unless `question` says what we cannot compute.
    """

    bare: str
    meanings: tuple[Meaning, ...] = ()
    question: str = ""


@lru_cache(maxsize=64)
def translate(text: str) -> Translation:
    """A meaning that is offered in a question is spelled so that, typed in, it raises no other.

    >>> [meaning[:3] for meaning in translate("/r 2d6ro<2[slashing]").meanings]
    [('Roll20', '2d6ro<=2', 'slashing'), ('Avrae', '2d6ro<=1', 'slashing')]
    """
    found, ours = _translation(text), canonical(text)
    meanings = tuple(
        each._replace(
            formula=_unmistakable(each.formula) if found.question else each.formula,
            is_ours=bool(ours) and canonical(each.formula) == ours,
        )
        for each in found.meanings
    )
    return Translation(_without_outer_brackets(found.bare), meanings, found.question)


def _unmistakable(formula: str) -> str:
    """A spelling that no tool reads another way. One that holds a second question is left to ask it."""
    spellings = (
        spelling for text in (formula, canonical(formula)) if text for spelling in spellings_of(text)
    )
    return next((text for text in spellings if not _translation(text).question), formula)


def _translation(text: str) -> Translation:
    if len(text) > MAX_LENGTH or _ONLY_OURS.search(text):
        return Translation(text, (Meaning("", text),) if canonical(text) else ())
    dialects = [dialect for dialect in DIALECTS if re.match(dialect.applies_to, text)]
    ways = bare_formulas(text)[:_MOST_WORDINGS]
    meanings: list[Meaning] = []
    doubts = [way.doubt for way in ways]
    for way in ways:
        readings, unsupported = _readings(way.formula, dialects)
        meanings += (_meaning(way, reading, is_only=len(readings) == 1) for reading in readings)
        doubts += (
            f"This page cannot compute what {name} means by this roll. Try writing it another way."
            for name in unsupported
        )
    if not meanings:
        return Translation(ways[0].formula, (), "".join(doubts[len(ways) :][:1]))
    disagreement = "This roll means different things in different tools and games." if meanings[1:] else ""
    return Translation(ways[0].formula, tuple(meanings), next(filter(None, doubts), disagreement))


def _meaning(way: BareFormula, reading: Reading, *, is_only: bool) -> Meaning:
    label = way.label if is_only and way.label else ". ".join(filter(None, (way.label, reading.label)))
    return Meaning(label, _without_outer_brackets(reading.text), way.name)


def _without_outer_brackets(formula: str) -> str:
    formula = formula.strip()
    return formula[1:-1].strip() if re.fullmatch(BRACKETS, formula) else formula


def _readings(formula: str, dialects: list[Dialect]) -> tuple[list[Reading], list[str]]:
    """The different things that a bare formula means, and the tools whose meaning we cannot compute."""
    by_tool: dict[str, str] = {}
    unsupported = []
    for dialect in dialects:
        try:
            by_tool[dialect.name] = _truncated(rewritten(formula, dialect), dialect)
        except UnsupportedError:
            by_tool.pop(dialect.name, None)
            unsupported.append(dialect.name)
        except ForeignError:
            continue
    tools: dict[str, list[Reading]] = {}
    for name, text in by_tool.items():
        if key := canonical(text):
            tools.setdefault(key, []).append(Reading(name, text))
    readings = {
        key: Reading(" and ".join(each.label for each in same), same[0].text) for key, same in tools.items()
    }
    for reading in _our_readings(formula):
        key = canonical(reading.text)
        # Where tools leave a comparison as it is, "the total" says more than their names.
        if key in readings and (reading.label == _AS_WRITTEN or key != canonical(formula)):
            readings[key] = Reading(readings[key].label, reading.text)
        elif key or (not tools and _asks_again(reading.text)):
            readings[key or reading.text] = reading
    return list(readings.values()), unsupported


def _truncated(formula: str, dialect: Dialect) -> str:
    if not dialect.truncates or not re.search(r"[/.]", re.sub(f"floor{BRACKETS}", "", formula)):
        return formula
    if "-" in formula:
        return f"total = {formula}; if total < 0 then ceil(total) else floor(total)"
    return f"floor({formula})"


def _our_readings(formula: str) -> Iterator[Reading]:
    try:
        roll = parse(formula)
    except DiceError as error:
        yield from error.readings
        return
    # Our language would take `d20min10` for a name.
    if not any(map(_DICE_AS_A_NAME.match, roll.names)):
        yield from count_or_total(roll.tree, formula) or [Reading(_AS_WRITTEN, formula)]


def _asks_again(formula: str) -> bool:
    try:
        parse(formula)
    except DiceError as error:
        return bool(error.readings)
    return False


@lru_cache(maxsize=64)
def canonical(formula: str) -> str:
    """One text for all the spellings of a roll, or nothing if it is not a roll."""
    try:
        return resolve(formula)
    except DiceError:
        return ""
