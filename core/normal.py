"""The standard normal curve. scipy.special has it too, but importing that would delay a cold server's first chart."""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import FloatArray

_INSIDE = (math.nextafter(0, 1), math.nextafter(1, 0))


def _each(function: Callable[[float], float], values: FloatArray) -> FloatArray:
    return np.fromiter(map(function, values.ravel().tolist()), float, values.size).reshape(values.shape)


def normal_share(z: ArrayLike) -> FloatArray:
    """The share of the curve below a normal score.

    >>> normal_share([0, 1.96]).round(3)
    array([0.5  , 0.975])
    """
    return _each(math.erfc, np.divide(z, -math.sqrt(2))) / 2


def normal_score(share: ArrayLike) -> FloatArray:
    """The inverse of `normal_share`. It stays finite at 0 and 1.

    >>> normal_score([0.5, 0.975]).round(2)
    array([0.  , 1.96])
    """
    return _each(NormalDist().inv_cdf, np.clip(np.asarray(share), *_INSIDE))
