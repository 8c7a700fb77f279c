"""Sums of close whole numbers, with their chances laid out in arrays that need no sorting or merging."""

import math
from operator import add
from typing import NamedTuple

import numpy as np

from .limits import PRODUCTS_PER_UNIT, Work
from .rows import Floats, Ints

# The product of two such chances is still above 0, so an outcome is possible exactly when it has a chance.
LEAST_CHANCE = 1e-150
_SPARSEST = 4


class Flat(NamedTuple):
    """`chances` has an axis for each fact, which starts at that fact's entry in the column `lows`."""

    lows: Floats
    chances: Floats


def lay_flat(values: Floats, chances: Floats) -> Flat | None:
    """None unless the rows, which all differ, are whole, close together and not vanishingly rare."""
    if not len(chances) or not np.abs(values).max() < 2**31 or chances.min() < LEAST_CHANCE:
        return None
    lows = values.min(axis=1, keepdims=True)
    places = (values - lows).astype(np.intp)
    shape = places.max(axis=1) + 1
    if shape.prod(dtype=float) > _SPARSEST * len(chances) or (values % 1).any():
        return None
    flat = np.zeros(shape)
    flat[tuple(places)] = chances
    return Flat(lows, flat)


def add_one(total: Floats, die: Floats, work: Work) -> Floats:
    """The chances of `total` with one more `die`, for any number of facts."""
    if die.ndim == 1:
        work.spend(total.size * die.size / PRODUCTS_PER_UNIT + total.size)
        return np.convolve(total, die)
    shape = [held + added - 1 for held, added in zip(total.shape, die.shape, strict=True)]
    faces = list(zip(*(axis.tolist() for axis in die.nonzero()), strict=True))
    work.table(math.prod(shape), die.ndim)
    work.spend(len(faces) * (500 + total.size / 4))
    result = np.zeros(shape)
    for face in faces:
        result[tuple(map(slice, face, map(add, face, total.shape)))] += die[face] * total
    return result


def add_pairs(left: Floats, lefts: Ints, right: Floats, rights: Ints, work: Work) -> Floats:
    """For each pair, the chances of the sum of a row of `left` and a row of `right`."""
    if left.shape[1] < right.shape[1]:
        left, lefts, right, rights = right, rights, left, lefts
    wide, narrow = left.shape[1], right.shape[1]
    work.table(len(lefts) * (wide + narrow), 0)
    work.spend(narrow * (500 + len(lefts) * wide / 4))
    # With the pairs along the last axis, each step works on one unbroken block.
    first, second = left.T.take(lefts, axis=1), right.T.take(rights, axis=1)
    total = np.zeros((wide + narrow - 1, len(lefts)))
    for place, chances in enumerate(second):
        total[place : place + wide] += first * chances
    return np.ascontiguousarray(total.T)
