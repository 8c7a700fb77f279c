"""The question backwards: the first height at which a rule does something."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import BoolArray
from core.dice import Sweep
from core.falling.fates import HIGHEST_M, Fall, Fate, fates
from core.rules.falling import FallingRule
from core.units import convert

_STRETCHES = (np.arange(257.0), np.linspace(256, 1024, 4))
_PROBES = 12
_TOLERANCE = 1e-12


class Thresholds(NamedTuple):
    """In metres. None means at no height up to `HIGHEST_M`."""

    can_kill: float | None
    kills_half: float | None
    always_kills: float | None


@lru_cache(maxsize=256)
def _probe(rule: FallingRule, heights: tuple[float, ...], fall: Fall) -> Sweep:
    """Cached, since the searches for several chances start on the same heights."""
    return fates(rule, np.array(heights), fall)


def _first_height(rule: FallingRule, fall: Fall, holds: Callable[[Sweep], BoolArray]) -> float | None:
    """The first whole number of the rule's units at which something holds, in metres.

    Every height of the first stretch is tried. Beyond it the pools can be huge, so the search narrows in on the
    first probe that holds, taking a longer fall to be no safer.
    """
    top = np.floor(convert(float(HIGHEST_M), "m", rule.unit))
    below = -1.0
    for heights in (*_STRETCHES, np.linspace(_STRETCHES[-1][-1], top, 4).round()):
        while (hits := np.flatnonzero(holds(_probe(rule, tuple(heights.tolist()), fall)))).size:
            found, below = heights[hits[0]], heights[hits[0] - 1] if hits[0] else below
            if found - below <= 1:
                return convert(float(found), rule.unit, "m")
            heights = np.unique(np.linspace(below + 1, found, _PROBES).round())
        below = heights[-1]
    return None


@lru_cache(maxsize=1024)
def height_for(rule: FallingRule, fall: Fall, chance: float, fate: Fate = Fate.DEAD) -> float | None:
    """The first height, in metres, with at least this chance of this fate or a worse one.

    A chance of 0 asks where it becomes possible, and 1 where it becomes certain.
    """

    def holds(result: Sweep) -> BoolArray:
        if chance <= 0:
            return result.highest >= fate
        return result.lowest >= fate if chance >= 1 else result.at_least(fate) >= chance - _TOLERANCE

    return _first_height(rule, fall, holds)


def thresholds(rule: FallingRule, fall: Fall) -> Thresholds:
    return Thresholds(*(height_for(rule, fall, chance) for chance in (0, 0.5, 1)))
