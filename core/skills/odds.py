"""The chance of each outcome of a skill check."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import FloatArray
from core.chances import strict
from core.dice import sweep
from core.rules.skills import PASSING, SkillRule

_LEAST_TRUE = 1e-9


def outcome_chances(rule: SkillRule, **values: ArrayLike) -> dict[str, FloatArray]:
    """The chance of each of the rule's outcomes, from the best to the worst.

    The values are `skill`, `difficulty` and the rule's own traits. They broadcast together, may lie beyond
    the traits' ranges, and take the rule's defaults if left out.
    """
    shape = np.broadcast_shapes(*map(np.shape, values.values()))
    rolls = sweep(rule.roll, **(rule.defaults | values))
    if rolls.roll.gives_label:
        chances = {name: rolls.chance(name) for name in rule.kinds}
    else:
        # Any number but 0 is true, so a bare count of hits works as a roll.
        passes = rolls.at_least(_LEAST_TRUE) + rolls.at_most(-_LEAST_TRUE)
        chances = {"success": passes, "failure": rolls.chance(0)}
    return {name: np.broadcast_to(any_of([name], chances), shape) for name in chances}


def any_of(names: Collection[str], chances: Mapping[str, FloatArray]) -> FloatArray:
    """The chance of any of these outcomes. It is exactly 1 only if no other can happen."""
    these = sum((chance for name, chance in chances.items() if name in names), np.zeros(()))
    others = sum(chance for name, chance in chances.items() if name not in names)
    return strict(these, these > 0, others == 0)


def passing(rule: SkillRule, chances: Mapping[str, FloatArray]) -> FloatArray:
    """The chance of any outcome that passes the test."""
    return any_of([name for name, kind in rule.kinds.items() if kind in PASSING], chances)


def success_chance(rule: SkillRule, **values: ArrayLike) -> FloatArray:
    """The chance of passing the test, criticals and partial successes included. See `outcome_chances`."""
    return passing(rule, outcome_chances(rule, **values))
