"""A rule's traits, chances and quirks as the page words them."""

from collections.abc import Mapping, Sequence

from core.rules.base import Trait
from core.rules.skills import Family, SkillRule
from core.skills.matching import Match
from core.skills.phrases import phrase, value_text
from core.skills.quirks import Place, Quirk
from core.skills.reality import ALL, Task, tasks
from core.units import Units, convert
from ui.kit.text import MINUS, amount, capital, listed, number, percent

KINDS_OF_ROLL: dict[Family, str] = {
    "die-target": "One die, against a target",
    "die-bonus": "One die, plus a bonus",
    "percentile": "Set dice, read as a percentage",
    "three-checks": "Set dice, as three checks",
    "digits": "Set dice, read as digits",
    "sum": "Set dice, added up",
    "pool-target": "A pool: harder raises the target",
    "pool-size": "A pool: harder takes dice away",
    "pool-hits": "A pool: harder needs more hits",
    "pool-highest": "A pool: the highest die counts",
    "cards": "Cards, added to an ability",
    "other": "Something else",
}


def points_text(change: float) -> str:
    """A change of chance in percentage points. Only no change at all prints as 0.

    >>> points_text(0.0878), points_text(-1e-6), points_text(0)
    ('+8.8', '−<0.1', '0')
    """
    size = number(100 * abs(change), pad=True) if abs(change) >= 0.0005 else "<0.1"
    return ("+" if change > 0 else MINUS) + size if change else "0"


def case_text(rule: SkillRule, values: Mapping[str, int]) -> str:
    """The skill, the difficulty, and any other trait that is not at its default."""
    return listed(
        [
            phrase(trait, values[name])
            for name, trait in rule.all_traits.items()
            if name in values and (name not in rule.traits or values[name] != trait.default)
        ]
    )


def match_text(rule: SkillRule, match: Match) -> str:
    return f"{phrase(rule.skill, match.skill)}, {phrase(rule.difficulty, match.difficulty)}"


def values_text(trait: Trait, values: Sequence[int]) -> str:
    """Values in order, with three or more in a row as a range."""
    runs: list[list[int]] = []
    for value in sorted(values):
        if runs and value == runs[-1][-1] + 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    texts = ([value_text(trait, value) for value in run] for run in runs)
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(run) for run in texts)


def quirk_traits(rule: SkillRule, quirk: Quirk) -> tuple[Trait, Trait]:
    """The trait that steps, and the one that is held."""
    return (rule.skill, rule.difficulty) if quirk.of_skill else (rule.difficulty, rule.skill)


def quirk_heading(quirk: Quirk) -> str:
    return {
        "less": f"More skill, less chance of {quirk.outcome}",
        "more": f"More skill, more chance of {quirk.outcome}",
        "no harder": "A harder task is no harder",
        "easier": "A harder task is easier",
    }[quirk.fault]


def quirk_text(rule: SkillRule, quirk: Quirk, place: Place) -> str:
    stepped, held = quirk_traits(rule, quirk)
    start, end = phrase(stepped, quirk.start), value_text(stepped, quirk.end)
    if quirk.fault == "no harder":
        change = f"{start} and {end} both give {percent(place.before)}"
    else:
        change = f"it is {percent(place.before)} with {start}, but {percent(place.after)} with {end}"
    return f"{capital(change)}." if quirk.everywhere else f"At {phrase(held, place.at)}, {change}."


def real_subject(real: str) -> str:
    return "four real tasks" if real == ALL else tasks()[real].subject


def measure_text(task: Task, measure: float, units: Units) -> str:
    if task.unit is None:
        return number(measure, 0)
    unit = "m" if units == "metric" else task.unit
    length = convert(measure, task.unit, unit)
    return amount(length, unit, 1 if length < 20 else 0)
