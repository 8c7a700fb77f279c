"""The stages of drowning, and a swim under water."""

import math
from dataclasses import dataclass
from functools import lru_cache

from core.capacity.amounts import NOISE, Attempt, Character, attempt
from core.rules.breath import BreathRule
from core.units import convert


@dataclass(frozen=True)
class Stages:
    """How long each lasts, in seconds from going under."""

    holding: Attempt
    awake: Attempt
    alive: Attempt


def stage_formulas(rule: BreathRule, *, swimming: bool = False) -> tuple[str, str, str]:
    """The whole formula of each of the `Stages`."""
    hold = rule.swim_hold if swimming and rule.swim_hold else rule.hold
    return hold, f"({hold}) + ({rule.awake or rule.alive})", f"({hold}) + ({rule.alive})"


def stages(rule: BreathRule, character: Character, *, swimming: bool = False) -> Stages:
    """Raises DiceError."""
    return Stages(
        *(_stage(rule, rule.roll_for(each, character)) for each in stage_formulas(rule, swimming=swimming))
    )


@lru_cache(maxsize=1024)
def _stage(rule: BreathRule, roll: str) -> Attempt:
    """Its loops are slow, and many characters come to the same roll."""
    return attempt(rule, {}, roll)


@dataclass(frozen=True)
class Swim:
    rounds: float  # infinite for somebody who cannot move
    easily: float  # the chance of arriving before their breath runs out
    conscious: float  # the chance of arriving at all
    farthest_m: float  # that they typically reach before their breath runs out


def swim(rule: BreathRule, character: Character, metres: float) -> Swim | None:
    """In whole rounds, at the mean speed. None if the rule has no swimming speed."""
    if rule.swim is None:
        return None
    stroke_m = convert(float(rule.work_out(rule.swim, character).mean), rule.unit, "m")
    rounds = math.ceil(metres / stroke_m * (1 - NOISE)) if stroke_m else math.inf
    lasts, seconds = stages(rule, character, swimming=True), rule.to_si(float(rounds))
    chances = (stage.chance(seconds) if stroke_m else 0.0 for stage in (lasts.holding, lasts.awake))
    return Swim(
        rounds,
        next(chances),
        next(chances),
        math.floor(rule.from_si(lasts.holding.typical) + NOISE) * stroke_m,
    )
