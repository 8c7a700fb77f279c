"""What a roll gives: one `Distribution`, or a `Sweep` of them."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .allowance import charge
from .arithmetic import compare
from .errors import DiceError
from .operators import contest
from .parsing import Roll
from .rows import NOISE, Bools, Floats, Ints, totals
from .spread import Spread

# A d20's chances up to 10 add to 0.49999999999999994, and its median is still 10.
_QUANTILE_SLACK = 1e-12
_LOOKUP_WORK = 15


class _Place(NamedTuple):
    """Where a target falls among each point's entries, which run from `start` up to `end`."""

    target: Floats
    start: Ints
    at: Ints
    above: Ints
    end: Ints

    def share(self, first: Ints, stop: Ints, chance: Floats) -> Floats:
        """The `chance` of a range of entries, made exactly 0 for none of them and 1 for all."""
        return np.where(stop - first == self.end - self.start, 1.0, np.minimum(chance, stop > first))


@dataclass(frozen=True, eq=False)
class Sweep:
    """A distribution for each point of a grid. Every answer is an array of the grid's shape."""

    roll: Roll
    shape: tuple[int, ...]
    _spread: Spread = field(repr=False)

    def __getitem__(self, index: Any) -> "Distribution":
        number = self._which[index]
        if np.ndim(number):
            raise IndexError(f"{index!r} does not pick one point of a sweep of shape {self.shape}.")
        tally = self._spread.tally(int(number))
        sizes, owner = np.array([len(tally)]), np.zeros(len(tally), np.intp)
        one = Spread(np.zeros(1, np.intp), sizes, owner, tally.values, tally.chances, tally.left_out)
        return Distribution(replace(self, shape=(), _spread=one))

    @property
    def mean(self) -> Floats:
        values, spread = self._numbers(), self._spread
        terms = np.where(np.isfinite(values), values, 0.0) * spread.chances
        return totals(spread.owner, terms, len(spread.sizes))[self._which]

    @property
    def lowest(self) -> Floats:
        return self._at(self._spread.starts)

    @property
    def highest(self) -> Floats:
        return self._at(self._spread.sizes.cumsum() - 1)

    def chance(self, outcome: ArrayLike) -> Floats:
        """A named outcome that the roll never gives has chance 0."""
        place = self._place(outcome)
        return place.share(place.at, place.above, self._spread.chances.take(place.at, mode="clip"))

    def at_least(self, outcome: ArrayLike) -> Floats:
        place = self._place(outcome, by_name=False)
        return place.share(
            place.at, place.end, self._spread.running(from_top=True).take(place.at, mode="clip")
        )

    def at_most(self, outcome: ArrayLike) -> Floats:
        place = self._place(outcome, by_name=False)
        return place.share(place.start, place.above, self._spread.running()[place.above - 1])

    def possible(self, outcome: ArrayLike) -> Bools:
        """Whether it can happen, however small its chance. In an explosion's tail, any whole step can."""
        place, values = self._place(outcome), self._spread.values[0]
        below, above = values[place.at - 1], values.take(place.at, mode="clip")
        in_tail = (place.start < place.at) & (place.at < place.end) & (np.isinf(below) | np.isinf(above))
        with np.errstate(invalid="ignore"):
            steps = place.target - np.where(np.isinf(above), below, above)
            return np.where(in_tail, compare("=", steps, np.rint(steps)), False) | (place.above > place.at)

    def certain(self, outcome: ArrayLike) -> Bools:
        """Whether nothing else can happen, however small its chance."""
        place = self._place(outcome)
        return (place.at <= place.start) & (place.above >= place.end)

    def quantile(self, share: float) -> Floats:
        """The least outcome with at least this share of the rolls at or below it."""
        if not 0 <= share <= 1:
            raise DiceError(f"A quantile is from 0 to 1, not {share!r}.", self.roll.text)
        if share in (0, 1):
            return self.highest if share else self.lowest
        spread = self._spread
        short = np.bincount(
            spread.owner[spread.running() < share * (1 - _QUANTILE_SLACK)], minlength=len(spread.sizes)
        )
        return self._at(spread.starts + np.minimum(short, spread.sizes - 1))

    @property
    def _which(self) -> Ints:
        return self._spread.which.reshape(self.shape)

    def _at(self, entries: Ints) -> Floats:
        """The outcome at one entry of each distribution, for every point."""
        return self._numbers()[entries][self._which]

    def _numbers(self) -> Floats:
        if self.roll.gives_label:
            raise DiceError("This roll gives named outcomes, not numbers.", self.roll.text)
        values: Floats = self._spread.values[0]
        return values

    def _place(self, outcome: ArrayLike, *, by_name: bool = True) -> _Place:
        if not isinstance(outcome, str):
            self._numbers()
        elif by_name and self.roll.gives_label:
            codes = {label.casefold(): code for code, label in enumerate(self.roll.labels)}
            outcome = codes.get(outcome.casefold(), -1)
        else:
            raise DiceError(f"“{outcome}” is not a number to compare this roll with.", self.roll.text)
        which, target = np.broadcast_arrays(self._which, np.asarray(outcome, float))
        charge(_LOOKUP_WORK * target.size + 2 * len(self._spread.owner))
        if np.isnan(target).any():
            raise DiceError("A roll cannot be compared with NaN.", self.roll.text)
        start = self._spread.starts[which]
        return _Place(target, start, *self._spread.locate(which, target), start + self._spread.sizes[which])


class Distribution:
    """The outcomes of one roll and their chances. It never changes.

    With named outcomes, `labels` and `chances` line up, and `outcomes` counts them from 0.
    """

    __slots__ = ("_sweep",)

    def __init__(self, sweep: Sweep) -> None:
        self._sweep = sweep

    def __repr__(self) -> str:
        return f"<Distribution of {self._sweep.roll.text!r}>"

    def _carried(self, column: Floats) -> Floats:
        carried: Floats = column[np.isfinite(self._sweep._spread.values[0])]
        carried.flags.writeable = False
        return carried

    @property
    def outcomes(self) -> Floats:
        """The possible outcomes in rising order, as far as any explosion was carried."""
        values = self._sweep._spread.values[0]
        return self._carried(np.arange(len(values), dtype=float) if self._sweep.roll.gives_label else values)

    @property
    def chances(self) -> Floats:
        return self._carried(self._sweep._spread.chances.clip(max=1.0))

    @property
    def labels(self) -> tuple[str, ...]:
        """The named outcomes that can happen, in the order first written."""
        roll = self._sweep.roll
        return (
            tuple(roll.labels[int(code)] for code in self._sweep._spread.values[0])
            if roll.gives_label
            else ()
        )

    @property
    def left_out(self) -> float:
        """A bound on the chance that explosions and loops went further than they were carried."""
        return float(self._sweep._spread.left_out)

    @property
    def mean(self) -> float:
        return float(self._sweep.mean)

    @property
    def std(self) -> float:
        return float(np.sqrt((self.outcomes - self.mean) ** 2 @ self.chances))

    @property
    def lowest(self) -> float:
        return float(self._sweep.lowest)

    @property
    def highest(self) -> float:
        return float(self._sweep.highest)

    def chance(self, outcome: float | str) -> float:
        return float(self._sweep.chance(outcome))

    def at_least(self, outcome: float) -> float:
        return float(self._sweep.at_least(outcome))

    def at_most(self, outcome: float) -> float:
        return float(self._sweep.at_most(outcome))

    def possible(self, outcome: float | str) -> bool:
        return bool(self._sweep.possible(outcome))

    def certain(self, outcome: float | str) -> bool:
        return bool(self._sweep.certain(outcome))

    def quantile(self, share: float) -> float:
        return float(self._sweep.quantile(share))

    def beats(self, other: "Distribution") -> float:
        """The chance that this roll is strictly higher than an independent roll of `other`."""
        if self.lowest > other.highest + NOISE:
            return 1.0
        wins = contest(">", self._sweep._spread.tally(0), other._sweep._spread.tally(0))
        return min(float(wins.values[0] @ wins.chances), 1.0)
