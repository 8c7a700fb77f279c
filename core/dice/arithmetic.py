"""Operators and functions on arrays, with a tolerance for rounding errors."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from .errors import RollError
from .grouping import TOLERANCE, Bools, Floats
from .limits import MAX_DICE, MAX_MAGNITUDE

_LARGEST_EXACT = 2.0**53 - 1
# How many arguments each takes; 0 is two or more.
FUNCTIONS = {"min": 0, "max": 0, "mod": 2} | dict.fromkeys(
    ("floor", "ceil", "round", "abs", "sqrt", "log2"), 1
)


def compare(comparison: str, left: Floats, right: Floats | float) -> Bools:
    match comparison:
        case "<":
            return left < right - TOLERANCE
        case "<=":
            return left <= right + TOLERANCE
        case ">":
            return left > right + TOLERANCE
        case ">=":
            return left >= right - TOLERANCE
    return (left >= right - TOLERANCE) & (left <= right + TOLERANCE)


def is_true(values: Floats) -> Bools:
    return np.abs(values) > TOLERANCE


def snap(values: Floats) -> Floats:
    """Round the values that are within the tolerance of a whole number."""
    nearest = np.rint(values)
    return np.where(compare("=", values, nearest), nearest, values) + 0.0


def whole_number(value: float, what: str, least: int = 0) -> int:
    if abs(value - round(value)) > TOLERANCE or round(value) < least:
        raise RollError(f"{what} must be a whole number from {least} up, not {value:.12g}.")
    return round(value)


def _remainder(left: Floats, right: Floats) -> Floats:
    remainder = np.mod(left, snap(right))
    # Past 2^53 a float has lost its last digits, which are all that a remainder keeps.
    remainder[(np.abs(left) > _LARGEST_EXACT) & np.isfinite(left)] = np.inf
    return np.where(compare("=", remainder, right), 0.0, remainder)


_SAFE: dict[str, Callable[..., Floats]] = {
    "positive": np.positive,
    "negative": np.negative,
    "abs": np.abs,
    "min": lambda *values: reduce(np.minimum, values),
    "max": lambda *values: reduce(np.maximum, values),
    "floor": lambda values: np.floor(values + TOLERANCE),
    "ceil": lambda values: np.ceil(values - TOLERANCE),
    "round": lambda values: np.floor(values + (0.5 + TOLERANCE)),
    "truth": lambda values: is_true(values).astype(float),
    "not": lambda values: (~is_true(values)).astype(float),
    "+": np.add,
    "-": np.subtract,
}
_FALLIBLE: dict[str, tuple[Callable[..., Floats], str]] = {
    "*": (np.multiply, "{} * {}"),
    "/": (lambda left, right: left / np.where(is_true(right), right, 0.0), "{} / {}"),
    "^": (lambda left, right: snap(left) ** snap(right), "{} ^ {}"),
    "mod": (_remainder, "mod({}, {})"),
    "sqrt": (lambda values: np.sqrt(snap(values)), "sqrt({})"),
    "log2": (np.log2, "log2({})"),
}


def apply(operator: str, arguments: list[Floats], position: int) -> Floats:
    """Raises if finite arguments give no finite result. Infinite ones are an explosion's tail, and may."""
    if operator in _SAFE:
        return _SAFE[operator](*arguments)
    if operator not in _FALLIBLE:
        return compare(operator, *arguments).astype(float)
    function, form = _FALLIBLE[operator]
    result = function(*arguments)
    fine = np.abs(result) <= MAX_MAGNITUDE
    if not fine.all():
        faulty = np.flatnonzero(~fine & np.isfinite(arguments).all(axis=0))
        if len(faulty):
            values = [argument[faulty[0]] + 0.0 for argument in arguments]
            if operator in ("/", "mod") and abs(values[1]) <= TOLERANCE:
                raise RollError(
                    "This can divide by zero. Keep the divisor above 0, as in max(…, 1).", position
                )
            fault = "has no value" if np.isnan(result[faulty[0]]) or values[0] == 0 else "is too large"
            raise RollError(f"{form.format(*(f'{value:g}' for value in values))} {fault}.", position)
    return result


def number_of_dice(count: float) -> int:
    size = whole_number(count, "The number of dice")
    if size > MAX_DICE:
        raise RollError(f"This rolls {size:,} dice, and the limit is {MAX_DICE:,}.")
    return size
