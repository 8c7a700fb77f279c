"""Opposed tests: two characters roll, and the better result wins."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import FloatArray
from core.dice import evaluate, parse, sweep
from core.rules.skills import SkillRule
from core.skills.odds import any_of, outcome_chances

# Far above the dice engine's noise, and far below any real difference between two results.
_HAIR = 1e-7


@dataclass(frozen=True)
class Contest:
    win: FloatArray
    tie: FloatArray
    lose: FloatArray
    win_or_tie: FloatArray

    def at(self, opponent: int) -> tuple[float, float, float]:
        return float(self.win[opponent]), float(self.tie[opponent]), float(self.lose[opponent])


def can_oppose(rule: SkillRule, other: SkillRule) -> bool:
    """Whether two readings of a game's rule give results that compare."""
    if rule.contest or other.contest:
        return bool(rule.contest and other.contest)
    return list(rule.kinds) == list(other.kinds)


def contest_traits(rule: SkillRule) -> list[str]:
    """The traits that an opponent has of their own. The difficulty is the same for both."""
    used = parse(rule.contest or rule.roll).names
    return ["skill", *(name for name in rule.traits if name in used)]


def contest(
    rule: SkillRule, yours: Mapping[str, int], their_rule: SkillRule, theirs: Mapping[str, ArrayLike]
) -> Contest:
    """Your chances against each opponent, whose values broadcast. Values left out are the rules' defaults.

    In a rule without a `contest`, both roll against your difficulty and the better outcome wins.
    """
    own = {**rule.defaults, **yours}
    foe: dict[str, ArrayLike] = {**their_rule.defaults, "difficulty": own["difficulty"], **theirs}
    if rule.contest and their_rule.contest:
        result = evaluate(rule.contest, **own)
        mine, scores = result.chances, result.outcomes
        rolls = sweep(their_rule.contest, **{name: np.expand_dims(held, -1) for name, held in foe.items()})
        given = rolls.at_most(scores - _HAIR), rolls.chance(scores), rolls.at_least(scores + _HAIR)
    else:
        mine = np.array(list(outcome_chances(rule, **own).values()))
        other = np.stack(list(outcome_chances(their_rule, **foe).values()), axis=-1)
        below = np.subtract.outer(np.arange(len(mine)), np.arange(len(mine)))
        given = other @ (below > 0), other @ (below == 0), other @ (below < 0)
    shape = np.broadcast_shapes(*map(np.shape, foe.values()))
    win, tie, lose = (np.broadcast_to(by_result @ mine, shape) for by_result in given)
    ends = {"win": win, "tie": tie, "lose": lose}
    return Contest(**{end: any_of([end], ends) for end in ends}, win_or_tie=any_of(["win", "tie"], ends))
