"""The joint distribution of a pool's statistics, and how those of independent dice combine.

A statistic is a number that a roll reads from a pool: its total, highest die, lowest die or count of some faces.
Every possible outcome has a row, even if its chance has underflowed to zero. A row with an infinite value
and no chance is a tail marker: it stands for the outcomes beyond where an explosion was truncated.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .convolution import LEAST_CHANCE, Dense, convolve_die, to_dense
from .errors import RollError
from .grouping import Bools, Floats, any_flag, group_sums, merge_rows
from .limits import NEGLIGIBLE, PRODUCTS_PER_UNIT, STEP_WORK, TRIMMED, WorkMeter, check_outcomes

# How each statistic combines across dice: np.add, np.maximum or np.minimum.
Reducers = tuple[np.ufunc, ...]
SUM: Reducers = (np.add,)

# Stands for the highest or lowest of no dice. It is finite, since infinity is the tail marker.
NO_DIE = float(np.finfo(float).max)
_IDENTITY: dict[np.ufunc, float] = {np.add: 0.0, np.maximum: -NO_DIE, np.minimum: NO_DIE}
_FEW_PAIRS = 400


@dataclass(frozen=True, eq=False)
class JointDistribution:
    """`values` has one array for each statistic. `left_out` bounds the chance lost to truncation."""

    values: Floats
    chances: Floats
    left_out: float = 0.0

    def __len__(self) -> int:
        return len(self.chances)

    def where(self, chosen: Bools) -> "JointDistribution":
        return JointDistribution(self.values[:, chosen], self.chances[chosen], self.left_out)

    def scaled(self, factor: float) -> "JointDistribution":
        return JointDistribution(self.values, self.chances * factor, self.left_out * factor)

    def merged(self) -> "JointDistribution":
        rows, chances = merge_rows(list(self.values), self.chances)
        return JointDistribution(self.values[:, rows], chances, self.left_out)


def identity(reducers: Reducers) -> JointDistribution:
    """The statistics of no dice. Combining with it changes nothing."""
    return JointDistribution(np.array([[_IDENTITY[reducer]] for reducer in reducers]), np.ones(1))


def mixture(parts: Sequence[JointDistribution]) -> JointDistribution:
    """The mixture of `parts`, whose chances are already weighted to total 1."""
    values = np.concatenate([part.values for part in parts], axis=1)
    chances = np.concatenate([part.chances for part in parts])
    return JointDistribution(values, chances, sum(part.left_out for part in parts)).merged()


def combine(
    first: JointDistribution, second: JointDistribution, reducers: Reducers, work: WorkMeter
) -> JointDistribution:
    """The statistics of two independent sets of dice together, by the cheapest method that applies."""
    left_out = first.left_out + second.left_out
    result = None
    if len(first) and len(second):
        if all(reducer is np.add for reducer in reducers):
            result = _add(first, second, reducers, work)
        elif len(reducers) == 1 and len(first) * len(second) > _FEW_PAIRS:
            result = _extreme(first, second, 1.0 if reducers[0] is np.maximum else -1.0, work)
    if result is None:
        result = _every_pair(first, second, reducers, work)
    return JointDistribution(result.values, result.chances, left_out + result.left_out)


def _every_pair(
    first: JointDistribution, second: JointDistribution, reducers: Reducers, work: WorkMeter
) -> JointDistribution:
    work.spend_table(len(first) * len(second), len(reducers))
    pairs = zip(reducers, first.values, second.values, strict=True)
    values = np.array([reducer.outer(left, right).ravel() for reducer, left, right in pairs])
    work.spend_sorting(values)
    joint = JointDistribution(values, np.multiply.outer(first.chances, second.chances).ravel())
    undefined = np.isnan(values)
    return (joint.where(~any_flag(undefined)) if undefined.any() else joint).merged()


def _extreme(
    first: JointDistribution, second: JointDistribution, sign: float, work: WorkMeter
) -> JointDistribution:
    """The higher of two numbers or, with a negative sign, the lower."""
    work.spend_table(3 * (len(first) + len(second)))
    left, right = sign * first.values[0], sign * second.values[0]
    values, place = np.unique(np.concatenate([left, right]), return_inverse=True)
    one = group_sums(place[: len(left)], first.chances, len(values))
    other = group_sums(place[len(left) :], second.chances, len(values))
    chances = one * other.cumsum()
    chances[1:] += other[1:] * one.cumsum()[:-1]
    return JointDistribution(sign * values[None], chances).where(values >= max(left.min(), right.min()))


def _add(
    first: JointDistribution, second: JointDistribution, reducers: Reducers, work: WorkMeter
) -> JointDistribution | None:
    """The sum by convolution, keeping any tail markers. None where convolution does not apply or pay."""
    if len(reducers) == 1 and (left := _consecutive_count(first)) and (right := _consecutive_count(second)):
        return _add_consecutive(first, second, left, right, work)
    ends, other_ends = any_flag(np.isinf(first.values)), any_flag(np.isinf(second.values))
    if not (ends.any() or other_ends.any()):
        return _convolve(first, second, work)
    finite = first.where(~ends)
    body = _convolve(finite, second.where(~other_ends), work)
    if body is None:
        return None
    if len(reducers) == 1:
        tails = sorted({*first.values[0, ends], *second.values[0, other_ends]})
        parts = [body, JointDistribution(np.array([tails]), np.zeros(len(tails)))]
    else:
        parts = [body, _every_pair(first.where(ends), second, reducers, work)]
        parts.append(_every_pair(finite, second.where(other_ends), reducers, work))
    return _trim(np.hstack([part.values for part in parts]), np.hstack([part.chances for part in parts]))


def _consecutive_count(joint: JointDistribution) -> int:
    """The number of finite values, if they are consecutive and any tail marker is last. Otherwise 0."""
    values = joint.values[0]
    length = len(values) - bool(values[-1] == np.inf)
    return length if math.isfinite(values[0]) and (values[1:length] - values[: length - 1] == 1).all() else 0


def _add_consecutive(
    first: JointDistribution, second: JointDistribution, left: int, right: int, work: WorkMeter
) -> JointDistribution:
    """The commonest sum: consecutive values, whose chances can be convolved as they are."""
    work.spend(left * right / PRODUCTS_PER_UNIT + left + right)
    chances = np.convolve(first.chances[:left], second.chances[:right])
    values = np.arange(len(chances)) + (first.values[0, 0] + second.values[0, 0])
    if left == len(first) and right == len(second):
        return JointDistribution(values[None], chances)
    length = max(len(chances) - int(chances[::-1].cumsum().searchsorted(TRIMMED)), 1)
    lost = float(chances[length:].sum())
    return JointDistribution(np.append(values[:length], np.inf)[None], np.append(chances[:length], 0.0), lost)


def _trim(values: Floats, chances: Floats) -> JointDistribution:
    """Truncate the negligible upper end of each unbounded sum, merging it into the tail marker."""
    lost = 0.0
    for column in values:
        if column.max() == np.inf:
            order = column.argsort(kind="stable")[::-1]
            last = min(int(chances[order].cumsum().searchsorted(TRIMMED)), len(order) - 1)
            beyond = column > column[order[last]]
            lost += float(chances[beyond].sum())
            column[beyond], chances[beyond] = np.inf, 0.0
    return JointDistribution(values, chances, lost).merged()


def _convolve(
    first: JointDistribution, second: JointDistribution, work: WorkMeter
) -> JointDistribution | None:
    """Sum whole numbers by convolution. Several statistics are packed into one mixed-radix index.

    Returns None where taking every pair is cheaper, or the only way.
    """
    if not len(first) or not len(second):
        return None
    lows = first.values.min(axis=1, keepdims=True), second.values.min(axis=1, keepdims=True)
    left, right = first.values - lows[0], second.values - lows[1]
    shape = (left.max(axis=1) + right.max(axis=1) + 1).tolist()
    if math.prod(shape) > 8 * len(first) * len(second) or (left % 1).any() or (right % 1).any():
        return None
    shape = [int(size) for size in shape]
    strides = np.array([math.prod(shape[index + 1 :]) for index in range(len(shape))], float)
    places = (strides @ left).astype(np.intp), (strides @ right).astype(np.intp)
    one, other = group_sums(places[0], first.chances, 0), group_sums(places[1], second.chances, 0)
    cost = len(one) * len(other) / PRODUCTS_PER_UNIT
    if cost > 2 * len(first) * len(second) * (len(shape) + 2):
        return None
    work.spend(cost + 4 * (len(one) + len(other)))
    chances = np.convolve(one, other)
    if len(one) == len(first) and len(other) == len(second):
        possible = np.arange(len(chances))
    elif first.chances.min() * second.chances.min() > 0:
        possible = chances.nonzero()[0]
    else:
        work.spend(cost)
        possible = np.convolve(np.bincount(places[0]) * 1.0, np.bincount(places[1]) * 1.0).nonzero()[0]
    return JointDistribution(
        np.array(np.unravel_index(possible, shape)) + (lows[0] + lows[1]), chances[possible]
    )


class PoolsBySize:
    """The joint distribution for any number of copies of one die, memoised and built by doubling."""

    def __init__(self, die: JointDistribution, reducers: Reducers, work: WorkMeter) -> None:
        self._known = {0: identity(reducers), 1: die}
        self._reducers, self._work = reducers, work
        self._dense: dict[int, Dense] = {}

    @cached_property
    def _dense_die(self) -> Dense | None:
        die, adds = self._known[1], all(reducer is np.add for reducer in self._reducers)
        return to_dense(die.values, die.chances) if adds and not die.left_out else None

    def _one_more(self, count: int) -> JointDistribution | None:
        """Add one die to the next smaller pool. A sweep asks for each size in turn, so the array stays dense."""
        if not self._dense_die:
            return None
        (lows, die), last = self._dense_die, self._known[count - 1]
        if not (before := self._dense.pop(count - 1, None) or to_dense(last.values, last.chances)):
            return None
        total = convolve_die(before.chances, die, self._work)
        places = total.nonzero()
        chances = total[places]
        if chances.min() >= LEAST_CHANCE:
            self._dense[count] = Dense(count * lows, total)
        return JointDistribution(np.array(places) + count * lows, chances)

    def of(self, count: int) -> JointDistribution:
        known = self._known
        have = self._largest_known(count)
        if count == have + 1 and (joint := self._one_more(count)):
            return known.setdefault(count, joint)
        if count > have + 1 and self._reducers == SUM and np.isfinite(known[1].values).all():
            faces = len(known[1]) - 1
            check_outcomes(count * faces + 1)
            self._work.require((count**2 - have**2) * faces**2 / 4 / PRODUCTS_PER_UNIT)
        while have < count:
            # Doubling a large table of several statistics costs more than adding its dice one by one.
            doubles = len(self._reducers) == 1 or len(known[have]) < 150
            step = self._largest_known(count - have) if doubles else 1
            known[have + step] = combine(known[have], known[step], self._reducers, self._work)
            have += step
        return known[count]

    def _largest_known(self, count: int) -> int:
        return next(size for size in range(count, -1, -1) if size in self._known)


def explosions_to_carry(chance: float, dice: int) -> int:
    """How many explosions in a row to compute, so that longer chains have a negligible chance in all."""
    if chance >= 1:
        raise RollError("These dice would explode for ever. Leave a face that does not explode.")
    return max(2, math.ceil(math.log(NEGLIGIBLE / max(dice, 1)) / math.log(max(chance, 1e-300))))


def explosion_chain(
    again: JointDistribution, reducers: Reducers, dice: int, work: WorkMeter
) -> JointDistribution:
    """Zero or more exploding faces in a row: the geometric series 1 + again + again² + …, truncated.

    Its weights total more than 1. Combining it with the faces that end a chain makes it a distribution.
    """
    chance = float(again.chances.sum())
    length = explosions_to_carry(chance, dice)
    work.spend(2 * STEP_WORK)
    adds = np.array([[reducer is np.add] for reducer in reducers])
    if len(again) == 1:
        work.spend_table(length, len(reducers))
        times = np.arange(1.0, length + 1)
        some = JointDistribution(np.where(adds, again.values * times, again.values), chance**times)
    else:
        some, longest, reached = again, again, 1
        while reached < length:
            some = mixture([some, combine(some, longest, reducers, work)])
            reached *= 2
            if reached < length:
                longest = combine(longest, longest, reducers, work)
    endless = np.where(adds & (again.values != 0), np.copysign(np.inf, again.values), again.values)
    return mixture(
        [identity(reducers), some, JointDistribution(endless, np.zeros(len(again)), chance**length)]
    )
