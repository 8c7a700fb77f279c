"""The joint distribution of facts about some dice, and how those of independent dice combine.

A row is there exactly when it is possible, even if its chance has underflowed to zero. A row with an
infinite value and no chance stands for the part of an explosion that was not carried.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .errors import RollError
from .lattice import LEAST_CHANCE, Flat, add_one, lay_flat
from .limits import NEGLIGIBLE, PRODUCTS_PER_UNIT, STEP_WORK, TRIMMED, Work, check_outcomes
from .rows import Bools, Floats, flagged, merge, totals

# How each fact combines across dice: np.add, np.maximum or np.minimum.
Folds = tuple[np.ufunc, ...]
SUM: Folds = (np.add,)

# The highest or lowest of no dice. It is finite, since infinity marks an explosion.
NO_DIE = float(np.finfo(float).max)
_IDENTITY: dict[np.ufunc, float] = {np.add: 0.0, np.maximum: -NO_DIE, np.minimum: NO_DIE}
_FEW_PAIRS = 400


@dataclass(frozen=True, eq=False)
class Tally:
    """`values` holds one array for each fact. `left_out` bounds the chance that is missing."""

    values: Floats
    chances: Floats
    left_out: float = 0.0

    def __len__(self) -> int:
        return len(self.chances)

    def where(self, chosen: Bools) -> "Tally":
        return Tally(self.values[:, chosen], self.chances[chosen], self.left_out)

    def scaled(self, factor: float) -> "Tally":
        return Tally(self.values, self.chances * factor, self.left_out * factor)

    def merged(self) -> "Tally":
        rows, chances = merge(list(self.values), self.chances)
        return Tally(self.values[:, rows], chances, self.left_out)


def nothing(folds: Folds) -> Tally:
    """The facts about no dice."""
    return Tally(np.array([[_IDENTITY[fold]] for fold in folds]), np.ones(1))


def mix(parts: Sequence[Tally]) -> Tally:
    """One or another of `parts`, whose chances are already scaled to total 1."""
    values = np.concatenate([part.values for part in parts], axis=1)
    chances = np.concatenate([part.chances for part in parts])
    return Tally(values, chances, sum(part.left_out for part in parts)).merged()


def combine(first: Tally, second: Tally, folds: Folds, work: Work) -> Tally:
    """The facts about two independent sets of dice together."""
    left_out = first.left_out + second.left_out
    result = None
    if len(first) and len(second):
        if all(fold is np.add for fold in folds):
            result = _add(first, second, folds, work)
        elif len(folds) == 1 and len(first) * len(second) > _FEW_PAIRS:
            result = _extreme(first, second, 1.0 if folds[0] is np.maximum else -1.0, work)
    if result is None:
        result = _every_pair(first, second, folds, work)
    return Tally(result.values, result.chances, left_out + result.left_out)


def _every_pair(first: Tally, second: Tally, folds: Folds, work: Work) -> Tally:
    work.table(len(first) * len(second), len(folds))
    pairs = zip(folds, first.values, second.values, strict=True)
    values = np.array([fold.outer(left, right).ravel() for fold, left, right in pairs])
    work.sorting(values)
    tally = Tally(values, np.multiply.outer(first.chances, second.chances).ravel())
    undefined = np.isnan(values)
    return (tally.where(~flagged(undefined)) if undefined.any() else tally).merged()


def _extreme(first: Tally, second: Tally, sign: float, work: Work) -> Tally:
    """The higher of two numbers or, with a negative sign, the lower."""
    work.table(3 * (len(first) + len(second)))
    left, right = sign * first.values[0], sign * second.values[0]
    values, place = np.unique(np.concatenate([left, right]), return_inverse=True)
    one = totals(place[: len(left)], first.chances, len(values))
    other = totals(place[len(left) :], second.chances, len(values))
    chances = one * other.cumsum()
    chances[1:] += other[1:] * one.cumsum()[:-1]
    return Tally(sign * values[None], chances).where(values >= max(left.min(), right.min()))


def _add(first: Tally, second: Tally, folds: Folds, work: Work) -> Tally | None:
    if len(folds) == 1 and (left := _run(first)) and (right := _run(second)):
        return _add_runs(first, second, left, right, work)
    ends, other_ends = flagged(np.isinf(first.values)), flagged(np.isinf(second.values))
    if not (ends.any() or other_ends.any()):
        return _convolve(first, second, work)
    finite = first.where(~ends)
    body = _convolve(finite, second.where(~other_ends), work)
    if body is None:
        return None
    if len(folds) == 1:
        tails = sorted({*first.values[0, ends], *second.values[0, other_ends]})
        parts = [body, Tally(np.array([tails]), np.zeros(len(tails)))]
    else:
        parts = [body, _every_pair(first.where(ends), second, folds, work)]
        parts.append(_every_pair(finite, second.where(other_ends), folds, work))
    return _trim(np.hstack([part.values for part in parts]), np.hstack([part.chances for part in parts]))


def _run(tally: Tally) -> int:
    """How many values rise one by one, if that is all of them but for an endless tail. Otherwise 0."""
    values = tally.values[0]
    length = len(values) - bool(values[-1] == np.inf)
    return length if math.isfinite(values[0]) and (values[1:length] - values[: length - 1] == 1).all() else 0


def _add_runs(first: Tally, second: Tally, left: int, right: int, work: Work) -> Tally:
    """The commonest sum, whose chances need no laying out."""
    work.spend(left * right / PRODUCTS_PER_UNIT + left + right)
    chances = np.convolve(first.chances[:left], second.chances[:right])
    values = np.arange(len(chances)) + (first.values[0, 0] + second.values[0, 0])
    if left == len(first) and right == len(second):
        return Tally(values[None], chances)
    length = max(len(chances) - int(chances[::-1].cumsum().searchsorted(TRIMMED)), 1)
    lost = float(chances[length:].sum())
    return Tally(np.append(values[:length], np.inf)[None], np.append(chances[:length], 0.0), lost)


def _trim(values: Floats, chances: Floats) -> Tally:
    """Fold the negligible end of each endless sum into the row that stands for its tail."""
    lost = 0.0
    for column in values:
        if column.max() == np.inf:
            order = column.argsort(kind="stable")[::-1]
            last = min(int(chances[order].cumsum().searchsorted(TRIMMED)), len(order) - 1)
            beyond = column > column[order[last]]
            lost += float(chances[beyond].sum())
            column[beyond], chances[beyond] = np.inf, 0.0
    return Tally(values, chances, lost).merged()


def _convolve(first: Tally, second: Tally, work: Work) -> Tally | None:
    """Sum whole numbers by direct convolution, several facts as the digits of one number.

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
    one, other = totals(places[0], first.chances, 0), totals(places[1], second.chances, 0)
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
    return Tally(np.array(np.unravel_index(possible, shape)) + (lows[0] + lows[1]), chances[possible])


class Multiples:
    """The facts about any number of one die. Each answer builds on those before it."""

    def __init__(self, die: Tally, folds: Folds, work: Work) -> None:
        self._known = {0: nothing(folds), 1: die}
        self._folds, self._work = folds, work
        self._flat: dict[int, Flat] = {}

    @cached_property
    def _flat_die(self) -> Flat | None:
        die, adds = self._known[1], all(fold is np.add for fold in self._folds)
        return lay_flat(die.values, die.chances) if adds and not die.left_out else None

    def _one_more(self, count: int) -> Tally | None:
        """A sweep asks for each size in turn, which is quickest on chances that stay laid out."""
        if not self._flat_die:
            return None
        (lows, die), last = self._flat_die, self._known[count - 1]
        if not (before := self._flat.pop(count - 1, None) or lay_flat(last.values, last.chances)):
            return None
        total = add_one(before.chances, die, self._work)
        places = total.nonzero()
        chances = total[places]
        if chances.min() >= LEAST_CHANCE:
            self._flat[count] = Flat(count * lows, total)
        return Tally(np.array(places) + count * lows, chances)

    def of(self, count: int) -> Tally:
        known = self._known
        have = self._most_known(count)
        if count == have + 1 and (tally := self._one_more(count)):
            return known.setdefault(count, tally)
        if count > have + 1 and self._folds == SUM and np.isfinite(known[1].values).all():
            faces = len(known[1]) - 1
            check_outcomes(count * faces + 1)
            self._work.require((count**2 - have**2) * faces**2 / 4 / PRODUCTS_PER_UNIT)
        while have < count:
            # Doubling a large table of several facts costs more than adding its dice one by one.
            doubles = len(self._folds) == 1 or len(known[have]) < 150
            step = self._most_known(count - have) if doubles else 1
            known[have + step] = combine(known[have], known[step], self._folds, self._work)
            have += step
        return known[count]

    def _most_known(self, count: int) -> int:
        return next(size for size in range(count, -1, -1) if size in self._known)


def explosions_to_carry(chance: float, dice: int) -> int:
    """How many explosions in a row leave out a negligible chance, over all the dice."""
    if chance >= 1:
        raise RollError("These dice would explode for ever.")
    return max(2, math.ceil(math.log(NEGLIGIBLE / max(dice, 1)) / math.log(max(chance, 1e-300))))


def streak(again: Tally, folds: Folds, dice: int, work: Work) -> Tally:
    """Any number of exploding faces in a row. Their chances total under 1, and the result's over 1."""
    chance = float(again.chances.sum())
    length = explosions_to_carry(chance, dice)
    work.spend(2 * STEP_WORK)
    adds = np.array([[fold is np.add] for fold in folds])
    if len(again) == 1:
        work.table(length, len(folds))
        times = np.arange(1.0, length + 1)
        some = Tally(np.where(adds, again.values * times, again.values), chance**times)
    else:
        some, longest, reached = again, again, 1
        while reached < length:
            some = mix([some, combine(some, longest, folds, work)])
            reached *= 2
            if reached < length:
                longest = combine(longest, longest, folds, work)
    endless = np.where(adds & (again.values != 0), np.copysign(np.inf, again.values), again.values)
    return mix([nothing(folds), some, Tally(endless, np.zeros(len(again)), chance**length)])
