"""Operators on independent rolls. Large ones have quicker ways than taking every pair."""

import numpy as np

from .arithmetic import apply, compare
from .lattice import add_pairs, lay_flat
from .limits import Work
from .nodes import COMPARISONS
from .rows import NOISE, distinct
from .spread import Spread, join
from .tally import Tally, combine

_FOLDS: dict[str, np.ufunc] = {"+": np.add, "-": np.add, "max": np.maximum, "min": np.minimum}
_MANY_PAIRS = 3_000
_MANY_ROWS = 50


def operate(operator: str, left: Spread, right: Spread, position: int, work: Work) -> Spread:
    size = len(left.which)
    large = left.sizes.all() and right.sizes.all() and min(left.sizes.max(), right.sizes.max()) > 1
    large = large and len(left.owner) * len(right.owner) > _MANY_PAIRS * len(left.sizes) * len(right.sizes)
    if large and (operator in _FOLDS or operator in COMPARISONS):
        which, example = distinct([left.which, right.which], size)
        pairs = [(left.tally(left.which[row]), right.tally(right.which[row])) for row in example]
        return Spread.of(which, [_one_pair(operator, *pair, work) for pair in pairs])
    if operator in ("+", "-", *COMPARISONS) and (summed := _many_sums(operator, left, right, work)):
        return summed
    joint = join([left, right], size, work)
    values = apply(operator, joint.values, position)
    work.sorting(values)
    return Spread.gather(joint.which, joint.owner, values[None], joint.chances, joint.left_out)


def _many_sums(operator: str, left: Spread, right: Spread, work: Work) -> Spread | None:
    """Every row's sum, difference or comparison at once, where both sides are small whole rolls."""
    sides = (left, right)
    if len(left.which) < _MANY_ROWS or not all(side.sizes.all() and side.sizes.max() > 1 for side in sides):
        return None
    work.table(len(left.which) + len(left.owner) + len(right.owner))
    first = lay_flat(np.array([left.owner, left.values[0]]), left.chances)
    sign = 1 if operator == "+" else -1
    second = first and lay_flat(np.array([right.owner, sign * right.values[0]]), right.chances)
    if not first or not second:
        return None
    which, example = distinct([left.which, right.which], len(left.which))
    table = add_pairs(first.chances, left.which[example], second.chances, right.which[example], work)
    values = np.arange(table.shape[1]) + first.lows[1] + second.lows[1]
    if operator in COMPARISONS:
        holds = compare(operator, values, 0.0)
        table, values = np.array([table[:, ~holds].sum(1), table[:, holds].sum(1)]).T, np.arange(2.0)
    owner, place = table.nonzero()
    left_out = left.left_out + right.left_out
    return Spread(which, np.bincount(owner), owner, values[place][None], table[owner, place], left_out)


def _one_pair(operator: str, left: Tally, right: Tally, work: Work) -> Tally:
    if operator in COMPARISONS:
        work.table(len(left) + len(right))
        return contest(operator, left, right)
    if operator == "-":
        right = Tally(-right.values, right.chances, right.left_out)
    return combine(left, right, (_FOLDS[operator],), work)


def contest(comparison: str, left: Tally, right: Tally) -> Tally:
    """Whether `left` is below, equal to or above `right`, each summed from its own end."""
    below = right.values[0].searchsorted(left.values[0] - NOISE, "left")
    up_to = right.values[0].searchsorted(left.values[0] + NOISE, "right")
    heads = np.concatenate([[0.0], right.chances.cumsum()])
    tails = np.concatenate([right.chances[::-1].cumsum()[::-1], [0.0]])
    ties = up_to > below
    chances = [
        left.chances @ tails[up_to],
        left.chances[ties] @ right.chances[below[ties]],
        left.chances @ heads[below],
    ]
    possible = np.array([up_to[0] < len(right), ties.any(), below[-1] > 0])
    holds = compare(comparison, np.array([[-1.0, 0.0, 1.0]]), 0.0).astype(float)
    return Tally(holds, np.array(chances), left.left_out + right.left_out).where(possible)
