"""Falling as a house rule: its fields, its limits and its trial."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from core.falling import fates
from core.falling.curves import death_steps
from core.falling.fates import HIGHEST_M, Fall
from core.falling.grading import grade
from core.falling.heights import thresholds
from core.falling.summary import is_old_summary, summary
from core.house.faults import RuleError
from core.house.topics import FormulaField, HouseTopic, TrialCase, UnitField
from core.house.trial import case_text, extremes, mixtures
from core.rules.falling import FallingRule
from core.units import convert

_CHARTED_M = 40.0  # where the Falling page's chart ends, unless it is in feet
_CHARTED_IN_FEET_M = convert(150.0, "ft", "m")
_SPOT_HEIGHTS_M = np.array([0.0, 0.5, 1, 3, 10, 40])


def _check_limits(rule: FallingRule, key: str) -> None:
    if "damage_taken" in rule.victim:  # `fates_by_damage` supplies it
        raise RuleError("The trait “damage_taken” has a name that is already in use. Rename it", key)


def _trial(rule: FallingRule) -> Iterator[TrialCase]:
    average, spots = Fall(), convert(_SPOT_HEIGHTS_M, "m", rule.unit)
    highest = f"in a fall of up to {convert(float(HIGHEST_M), 'm', rule.unit):,.0f} {rule.unit}"
    cases = {case_text(character): average.of(character) for character in extremes(rule.victim)}
    cases |= {
        f"with {name} = 1": Fall(surface=name) for name in ("grass", "soft", "water") if rule.uses(name)
    }
    cases |= {f"with {name} = 1": Fall(age=name) for name in ("elderly", "child") if rule.uses(name)}
    if rule.dies_unaided != "0":
        cases["if nobody helps"] = Fall(unaided=True)
    for case, fall in cases.items():
        yield case, partial(death_steps, rule, _CHARTED_M, fall)
        far = f"{highest} {case}".strip()
        yield far, partial(fates.outcome, rule, float(HIGHEST_M), fall)
        yield far, partial(thresholds, rule, fall)
    yield "", partial(death_steps, rule, _CHARTED_IN_FEET_M, average)
    yield "", partial(grade, rule)
    yield highest, partial(death_steps, rule, float(HIGHEST_M), average)
    yield "", partial(fates.dice_to_roll, rule, _CHARTED_M, average)
    yield "", partial(fates.damage, rule, _CHARTED_M, average)
    for character in mixtures(rule.victim):
        yield case_text(character), partial(fates.fates, rule, spots, average.of(character))


HOUSE_RULE = HouseTopic(
    rule=FallingRule,
    blank={
        "unit": "m",
        "damage": "(min(floor(height / 5), 20))d6",
        "dead": "damage >= hp",
        "victim": {"hp": {"label": "Hit points", "default": 10, "min": 1, "max": 500}},
    },
    formulas={
        "damage": FormulaField("Damage", "(min(floor(height / 3), 20))d6", always_shown=True),
        "check": FormulaField("Check: a roll that the victim makes", "3d10", always_shown=True),
        "dead": FormulaField("Dead if", "damage >= hp", always_shown=True),
        "dying": FormulaField("Dying if", "damage >= hp"),
        "down": FormulaField("Out of the fight if", "damage >= hp - 2"),
        "hurt": FormulaField("Hurt if", "damage > 0"),
        "dies_unaided": FormulaField("Dies without help if", "d20 < 10"),
    },
    variables="height, the traits below, and grass, soft, water, elderly and child (each 1 if it applies, or else 0)",
    trait_keys=(),
    trait_table="victim",
    trial=_trial,
    summary=summary,
    unit=UnitField("Height is in", ("m", "ft", "yd"), imperial="ft"),
    check_limits=_check_limits,
    is_old_summary=is_old_summary,
)
