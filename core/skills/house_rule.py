"""A skill check as a house rule: its fields, its limits and its trial."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from core.dice import DiceError
from core.house.faults import RuleError
from core.house.topics import FormulaField, HouseTopic, TrialCase
from core.house.trial import case_text, extremes, mixtures
from core.rules.skills import MOST_CELLS, MOST_VALUES, SkillRule
from core.skills import grid, outcome_chances
from core.skills.contests import contest
from core.skills.summary import is_old_summary, summary

_MOST_OUTCOMES = 12


def _check_limits(rule: SkillRule, key: str) -> None:
    if len(rule.kinds) > _MOST_OUTCOMES:
        raise RuleError(f"A roll can have at most {_MOST_OUTCOMES} named outcomes", f"{key}.roll")


def _trial(rule: SkillRule) -> Iterator[TrialCase]:
    skills = np.arange(rule.skill.min, rule.skill.max + 1)
    corners: dict[str, ArrayLike] = {
        "skill": skills[[0, -1], None],
        "difficulty": [rule.difficulty.min, rule.difficulty.max],
    }
    for character in extremes(rule.traits):
        yield case_text(character), partial(grid, rule, character)
        if rule.contest or rule.opposed.passive is not None:
            strongest = character | {"skill": rule.skill.max}
            yield (
                case_text(character),
                partial(contest, rule, strongest, rule, {**character, "skill": skills}),
            )
    for name in rule.traits:
        yield "", partial(_tabulate, rule, name)
    for character in mixtures(rule.traits):
        yield case_text(character), partial(outcome_chances, rule, **character, **corners)


def _tabulate(rule: SkillRule, name: str) -> None:
    """Any trait can be the columns of the table."""
    rows, columns = (trait.max - trait.min + 1 for trait in (rule.skill, rule.traits[name]))
    if columns > MOST_VALUES or rows * columns > MOST_CELLS:
        raise DiceError(
            f"The trait “{name}” can have at most {MOST_VALUES} values, "
            f"and {MOST_CELLS:,} combinations with skill. Narrow its range."
        )
    grid(rule, across=name)


HOUSE_RULE = HouseTopic(
    rule=SkillRule,
    blank={
        "roll": "d10 + skill >= difficulty",
        "skill": {"label": "Skill", "default": 0, "min": 0, "max": 10},
        "difficulty": {"label": "Difficulty", "default": 6, "min": 1, "max": 21},
    },
    formulas={
        "roll": FormulaField("The roll", "2d6 + skill >= difficulty", always_shown=True, names_outcomes=True),
        "contest": FormulaField("Result in an opposed test", "2d6 + skill"),
    },
    variables="skill, difficulty and any other trait below",
    trait_keys=("skill", "difficulty"),
    trait_table="traits",
    trial=_trial,
    summary=summary,
    check_limits=_check_limits,
    is_old_summary=is_old_summary,
)
