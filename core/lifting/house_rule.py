"""Lifting as a house rule: its fields, its limits and its trial."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from core.capacity.amounts import amounts_by_score
from core.dice import DiceError
from core.house.faults import RuleError
from core.house.topics import FormulaField, FormulaTable, HouseTopic, TrialCase, UnitField
from core.house.trial import Character, case_text, extremes, mixtures
from core.lifting.lifts import load_table, together
from core.lifting.summary import is_old_summary, summary
from core.rules.lifting import LiftingRule

HEAVIEST_KG = 1e12
MOST_ROLLED_WEIGHTS = 8
_PARTY = 4
_DICE = re.compile(r"(?<![a-z_])(d\s*[\d(%{f]|draw)", re.IGNORECASE)


def _check_size(rules: Sequence[object]) -> None:
    if sum(map(_rolled_weights, rules)) > MOST_ROLLED_WEIGHTS:
        raise RuleError(f"A file can have at most {MOST_ROLLED_WEIGHTS} weights that roll dice", "lifting")


def _rolled_weights(rule: object) -> int:
    if not isinstance(rule, dict):
        return 0
    loads = rule["loads"].values() if isinstance(rule.get("loads"), dict) else ()
    weights = filter(None, (*map(rule.get, ("lift", "overhead", "carry", "drag")), *loads))
    return sum(bool(_DICE.search(f"{rule.get('base')} {weight}")) for weight in weights)


def _trial(rule: LiftingRule) -> Iterator[TrialCase]:
    for character in extremes(rule.traits) + mixtures(rule.traits):
        yield case_text(character), partial(_weigh, rule, character)
    for character in extremes(rule.character) if rule.together else ():
        yield (
            f"in a team of {_PARTY} {case_text(character)}".strip(),
            partial(together, rule, [character] * _PARTY),
        )


def _weigh(rule: LiftingRule, character: Character) -> None:
    _, columns = load_table(rule, character)
    if max(weights.high.max() for weights in columns.values()) > HEAVIEST_KG:
        raise DiceError(f"A weight cannot be over {HEAVIEST_KG:,.0f} kg.")
    # Some printed games let the feeblest lift nothing, so only those from average up must lift something.
    scores = np.array(rule.score_range)
    if (nothing := scores[(scores >= rule.strength.default) & (amounts_by_score(rule).typical <= 0)]).size:
        cause = f"A lift must be above 0, but at {rule.strength.label} {rule.strength.text(int(nothing[0]))} it is 0."
        raise DiceError(cause, rule.main_formula)


HOUSE_RULE = HouseTopic(
    rule=LiftingRule,
    blank={
        "unit": "kg",
        "lift": "10 * strength",
        "scores": "3d6",
        "strength": {"label": "Strength", "default": 10, "min": 3, "max": 18},
    },
    formulas={
        "base": FormulaField("Base, for the other weights to use", "strength^2 / 5"),
        "lift": FormulaField(
            "Lift off the ground", "lookup(strength, {3: 30, 9: 60, 15: 140})", always_shown=True
        ),
        "overhead": FormulaField("Lift overhead", "5 * strength"),
        "carry": FormulaField("Carry freely", "2 * strength"),
        "drag": FormulaField("Drag", "20 * strength"),
        "together": FormulaField("Lift as a team", "10 * all_strength"),
        "scores": FormulaField("Roll for people's scores", "3d6"),
    },
    variables="strength and any other trait below",
    trait_keys=("strength",),
    trait_table="traits",
    trial=_trial,
    summary=summary,
    unit=UnitField("Weights are in", ("kg", "lb"), imperial="lb"),
    further_formulas=FormulaTable("loads", "3 * strength"),
    table_variable="strength",
    check_size=_check_size,
    is_old_summary=is_old_summary,
)
