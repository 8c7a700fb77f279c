"""What a character or a party lifts under one rule. A formula that fails raises DiceError."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import FloatArray, frozen
from core.dice import Distribution, evaluate, resolve
from core.rules.lifting import LiftingRule
from core.units import convert

Character = Mapping[str, int]  # `strength` and the rule's other traits; any left out are average

# Just past the median, so that a weight lifted exactly half the time counts.
_TYPICAL = 0.5 + 1e-9
_SHARES = (0, 0.05 + 1e-9, _TYPICAL, 0.95 + 1e-9, 1)  # for the fields of Lifts


@dataclass(frozen=True)
class Lifts:
    """Weights in kg, for one character or an array of them. Without a roll, all five are the same."""

    least: FloatArray
    low: FloatArray  # made at least 95% of the time
    typical: FloatArray  # the most that is made at least half the time
    high: FloatArray  # the most that is made at least 5% of the time
    most: FloatArray

    @property
    def rolled(self) -> bool:
        return bool(np.any(self.least < self.most))


def lifts(rule: LiftingRule, character: Mapping[str, ArrayLike], formula: str = "") -> Lifts:
    """The rule's best lift, or another of its `weights`. Traits may be arrays."""
    weights = rule.weigh(formula or rule.best_lift, character)
    shape = np.broadcast_shapes(*map(np.shape, character.values()))
    own = np.empty((len(_SHARES), *shape))
    own[:] = weights.lowest
    if np.any(weights.lowest < weights.highest):
        for row, share in enumerate(_SHARES):
            own[row] = weights.quantile(share)
    with np.errstate(invalid="ignore"):  # an exploding roll has no top
        return Lifts(*frozen(convert(own, rule.unit, "kg")))


def load_table(rule: LiftingRule, character: Character) -> tuple[list[str], dict[str, Lifts]]:
    """The name of each score, and each of the rule's weights at those scores, lightest column first."""
    rows = {rule.strength.text(strength): {"strength": strength} for strength in rule.strengths}
    varied = {name for row in rule.extra_rows.values() for name in row}
    shared = rule.average | {name: value for name, value in character.items() if name not in varied}
    each = [shared | row for row in (*rows.values(), *rule.extra_rows.values())]
    traits = {name: np.array([row[name] for row in each]) for name in rule.character}
    columns = {heading: lifts(rule, traits, formula) for heading, formula in rule.weights.items()}
    return [*rows, *rule.extra_rows], dict(sorted(columns.items(), key=lambda item: item[1].typical.sum()))


def lift_roll(rule: LiftingRule, character: Character) -> str:
    """The best lift with this character's numbers filled in, in the rule's unit."""
    return resolve(rule.with_base(rule.best_lift), **{**rule.average, **character})


@dataclass(frozen=True)
class Attempt:
    """The heaviest weight that one try would lift."""

    rule: LiftingRule
    roll: Distribution

    @property
    def outcomes_kg(self) -> FloatArray:
        return convert(self.roll.outcomes, self.rule.unit, "kg")

    @property
    def typical_kg(self) -> float:
        return convert(self.roll.quantile(_TYPICAL), self.rule.unit, "kg")

    def chance(self, kg: float) -> float:
        return self.roll.at_least(convert(kg, "kg", self.rule.unit))

    def chances(self, kg: FloatArray) -> FloatArray:
        from_here_up = np.append(self.roll.chances[::-1].cumsum()[::-1], 0.0)
        return from_here_up[np.searchsorted(self.outcomes_kg, kg * (1 - 1e-9))]

    def possible(self, kg: float) -> bool:
        return convert(kg, "kg", self.rule.unit) <= self.roll.highest

    def certain(self, kg: float) -> bool:
        return convert(kg, "kg", self.rule.unit) <= self.roll.lowest


def alone(rule: LiftingRule, character: Character) -> Attempt:
    return Attempt(rule, rule.weigh(rule.best_lift, character)[()])


def together(rule: LiftingRule, party: Sequence[Character]) -> Attempt:
    """By the rule's `together`, led by the strongest. Without one, each rolls and the lifts are added."""
    if rule.together is None:
        return Attempt(rule, evaluate(" + ".join(f"({lift_roll(rule, member)})" for member in party)))
    members = [{**rule.average, **member} for member in party]
    totals = {f"all_{name}": sum(member[name] for member in members) for name in rule.character}
    leader = max(members, key=lambda member: tuple(member.values()))
    return Attempt(rule, rule.weigh(rule.together, leader | totals)[()])
