"""Ability scores: the ways to roll them, their modifiers, and what a score means among real people."""

import math
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from core.arrays import FloatArray
from core.chances import strict
from core.dice import Distribution, evaluate
from core.dice_tools.comparing import chance_of
from core.rules.base import Source
from core.rules.files import DATA, Record, read_toml
from core.rules.formula import Formula
from core.rules.notes import Reality

HIGHEST_SCORE = 1_000
MODIFIERS = range(-3, 4)


class Method(Record):
    name: str
    roll: Formula
    summary: str
    source: Source


class ModifierTable(Record):
    name: str
    method: str = Field(description="The method that the table was made for")
    starts: dict[int, int] = Field(description="The lowest score that earns each modifier, in rising order")
    source: Source

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if list(self.starts) != list(MODIFIERS) or sorted(self.starts.values()) != list(self.starts.values()):
            raise ValueError("`starts` must give a rising score for each modifier from -3 to 3")
        return self


class ScoreRules(Record):
    methods: dict[str, Method]
    modifiers: dict[str, ModifierTable]

    @model_validator(mode="after")
    def _tables_name_methods(self) -> Self:
        if unknown := {table.method for table in self.modifiers.values()} - set(self.methods):
            raise ValueError(f"there is no method `{min(unknown)}`")
        return self


class IqFigures(Reality):
    mean: float
    spread: float
    folk_factor: float


@cache
def rules() -> ScoreRules:
    return read_toml(DATA / "dice" / "scores.toml", ScoreRules)


@cache
def iq_figures() -> IqFigures:
    return read_toml(DATA / "reality" / "dice.toml", IqFigures)


@cache
def odds(method: Method) -> Distribution:
    return evaluate(method.roll)


def why_not_scores(roll: Distribution) -> str:
    """Why a roll cannot stand for ability scores, or nothing if it can."""
    if roll.labels:
        return "A score is a number, and this roll gives named outcomes."
    if (roll.outcomes % 1).any():
        return "A score is a whole number, and this roll gives fractions. Put it in floor(…) or round(…)."
    if max(abs(roll.quantile(1e-6)), abs(roll.quantile(1 - 1e-6))) > HIGHEST_SCORE:
        return f"Scores can run to {HIGHEST_SCORE:,}, and this roll goes further."
    return ""


def best_of_set(roll: Distribution, score: float, size: int) -> float:
    """The chance that at least one of `size` scores is this high."""
    one = chance_of(roll, "at-least", score)
    return one if one in (0, 1) else float(strict(-math.expm1(size * math.log1p(-one)), True, False))


def modifier_shares(roll: Distribution, table: ModifierTable) -> dict[int, float]:
    """The share of scores that earn each modifier. One beyond the table takes the nearest."""
    bands = np.searchsorted(list(table.starts.values())[1:], roll.outcomes, side="right")
    return dict(zip(table.starts, np.bincount(bands, roll.chances, len(table.starts)).tolist(), strict=True))


def modifier_bands(table: ModifierTable) -> dict[int, tuple[int, int]]:
    """The lowest and highest score of each modifier. The top band is its first score alone."""
    starts = list(table.starts.values())
    ends = [start - 1 for start in starts[1:]] + starts[-1:]
    return dict(zip(table.starts, zip(starts, ends, strict=True), strict=True))


@dataclass(frozen=True)
class Standing:
    """Where a score stands in a population. It covers the IQs from `iq_from` to `iq_to`.

    `percentile` counts half of those with the same score. Beyond all the others, `iq` is infinite.
    """

    score: float
    share: float
    percentile: float
    iq: float
    iq_from: float
    iq_to: float
    folk_iq: float


def standing(population: Distribution, score: float) -> Standing:
    """A whole score among people who all rolled theirs as `population`.

    >>> round(standing(evaluate("3d6"), 18).iq, 2)
    142.48
    """
    below, share, above = (
        population.at_most(score - 1),
        population.chance(score),
        population.at_least(score + 1),
    )
    return Standing(
        score,
        share,
        below + share / 2,
        _iq(below + share / 2, above + share / 2),
        _iq(below, above + share),
        _iq(below + share, above),
        score * iq_figures().folk_factor,
    )


def _iq(below: float, above: float) -> float:
    """The IQ that parts people so. It works from the smaller share, which a float holds more exactly."""
    smaller = min(below, above)
    distance = -NormalDist().inv_cdf(smaller) if smaller > 0 else math.inf
    return iq_figures().mean + math.copysign(distance, below - above) * iq_figures().spread


def iq_density(iq: FloatArray) -> FloatArray:
    """The share of real people at each point of IQ."""
    real = NormalDist(iq_figures().mean, iq_figures().spread)
    return np.array([real.pdf(point) for point in iq])


def slice_density(standing: Standing, limits: tuple[float, float]) -> tuple[float, float, float]:
    """A score as a slice of the IQ curve, cut off at `limits`: its middle, its width and its share per point."""
    start, end = np.clip([standing.iq_from, standing.iq_to], *limits).tolist()
    return (start + end) / 2, end - start, standing.share / (end - start) if end > start else 0.0


def folk_density(standing: Standing) -> float:
    """A score's share per point of IQ under the folk rule."""
    return standing.share / iq_figures().folk_factor
