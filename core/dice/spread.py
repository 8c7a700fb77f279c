"""A distribution for each row of a table, with each different one held once."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .limits import Work
from .rows import NOISE, Floats, Ints, distinct, merge, runs
from .tally import Tally


class Frame(NamedTuple):
    """The value of each name in each of `size` situations."""

    size: int
    columns: Mapping[str, Floats]

    def take(self, rows: Ints, names: Collection[str]) -> "Frame":
        return Frame(len(rows), {name: self.columns[name][rows] for name in names if name in self.columns})


@dataclass(frozen=True, eq=False)
class Spread:
    """Row `i` has distribution number `which[i]`, made of the entries whose `owner` is that number.

    Entries are sorted by owner, then value. As in a `Tally`, `values` holds one array for each fact,
    and an entry is there exactly when it is possible.
    """

    which: Ints
    sizes: Ints
    owner: Ints
    values: Floats
    chances: Floats
    left_out: float = 0.0

    @staticmethod
    def fixed(which: Ints, values: Floats) -> "Spread":
        size = len(values)
        return Spread(which, np.ones(size, np.intp), np.arange(size), values[None], np.ones(size))

    @staticmethod
    def gather(which: Ints, owner: Ints, values: Floats, chances: Floats, left_out: float) -> "Spread":
        """Sort and merge entries. Those without a value, such as one endless tail less another, go."""
        undefined = np.isnan(values)
        if undefined.any():
            defined = ~undefined.any(axis=0)
            owner, values, chances = owner[defined], values[:, defined], chances[defined]
        count = int(which.max(initial=-1)) + 1
        rows, chances = merge([owner, *values] if count > 1 else list(values), chances)
        owner = owner[rows]
        return Spread(which, np.bincount(owner, minlength=count), owner, values[:, rows], chances, left_out)

    @staticmethod
    def of(which: Ints, tallies: Sequence[Tally], left_out: float = 0.0) -> "Spread":
        owner = np.arange(len(tallies)).repeat([len(tally) for tally in tallies])
        values = np.concatenate([tally.values for tally in tallies], axis=1)
        chances = np.concatenate([tally.chances for tally in tallies])
        return Spread.gather(which, owner, values, chances, left_out + max(t.left_out for t in tallies))

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    def entries(self, numbers: Ints, work: Work, columns: int = 1) -> tuple[Ints, Ints]:
        """Every entry of each of the distributions `numbers`: its place in `numbers`, and its index."""
        lengths = self.sizes[numbers]
        work.table(int(lengths.sum()), columns)
        return runs(self.starts[numbers], lengths)

    def tally(self, number: int) -> Tally:
        start, end = self.owner.searchsorted([number, number + 1])
        return Tally(self.values[:, start:end], self.chances[start:end], self.left_out)

    def locate(self, numbers: Ints, targets: Floats) -> tuple[Ints, Ints]:
        """Where each of the distributions `numbers` has its first entry at, and above, its target."""
        # Complex numbers sort by their real part first, so one search serves every distribution.
        keys, wanted = self.owner.astype(complex), numbers.astype(complex)
        keys.imag, wanted.imag = self.values[0], targets - NOISE
        at = keys.searchsorted(wanted, "left")
        wanted.imag = targets + NOISE
        return at, at + ((at < len(keys)) & (keys.take(at, mode="clip") <= wanted))

    def running(self, *, from_top: bool = False) -> Floats:
        """Each entry's chance with those below it, or above. A sum from its own end keeps a tail exact."""
        result, starts = self.chances.copy(), self.starts
        for size in set(self.sizes[self.sizes > 1].tolist()):
            entries = starts[self.sizes == size, None] + np.arange(size)[:: -1 if from_top else 1]
            result[entries] = result[entries].cumsum(axis=1)
        return result

    def map(self, function: Callable[[Floats], Floats], work: Work) -> "Spread":
        work.table(len(self.owner))
        return Spread.gather(
            self.which, self.owner, function(self.values[0])[None], self.chances, self.left_out
        )


class Joint(NamedTuple):
    """Every combination of independent spreads, as entries for each different row."""

    which: Ints
    owner: Ints
    values: list[Floats]
    chances: Floats
    left_out: float


def join(spreads: Sequence[Spread], size: int, work: Work) -> Joint:
    work.table(size, len(spreads))
    which, example = distinct([spread.which for spread in spreads if len(spread.sizes) > 1], size)
    owner, chances = np.arange(len(example)), np.ones(len(example))
    values: list[Floats] = []
    for spread in spreads:
        numbers = spread.which[example][owner]
        if len(spread.owner) == len(spread.sizes) and spread.sizes.all():
            entries = numbers
        else:
            rows, entries = spread.entries(numbers, work, len(values) + 1)
            owner, chances, values = owner[rows], chances[rows], [column[rows] for column in values]
        chances = chances * spread.chances[entries]
        values.append(spread.values[0][entries])
    return Joint(which, owner, values, chances, sum(spread.left_out for spread in spreads))
