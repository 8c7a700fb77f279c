"""The situations that a roll can be in between two statements."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from .limits import Work
from .rows import Floats, Ints, merge
from .spread import Frame, Spread


class States(NamedTuple):
    """Rows of names' values, each with the starting row that led to it and its chance from there."""

    origin: Ints
    frame: Frame
    chances: Floats
    left_out: float = 0.0

    def take(self, rows: Ints, names: Collection[str]) -> "States":
        return States(self.origin[rows], self.frame.take(rows, names), self.chances[rows], self.left_out)

    def branch(self, spread: Spread, names: Collection[str], work: Work) -> tuple["States", Floats]:
        """Each state again for each outcome of a roll made in it, and those outcomes."""
        rows, entries = spread.entries(spread.which, work, len(names) + 1)
        chances = self.chances[rows] * spread.chances[entries]
        left_out = self.left_out + spread.left_out * (self.likeliest_origin() if spread.left_out else 0.0)
        return States(self.origin[rows], self.frame.take(rows, names), chances, left_out), spread.values[
            :, entries
        ]

    def with_columns(self, columns: dict[str, Floats]) -> "States":
        return self._replace(frame=Frame(self.frame.size, {**self.frame.columns, **columns}))

    def merged(self, names: Collection[str], work: Work) -> "States":
        """Forget all but `names`, and merge the states that are then equal."""
        work.table(self.frame.size, len(names))
        for name in names:
            work.sorting(self.frame.columns[name])
        rows, chances = merge([self.origin, *(self.frame.columns[name] for name in names)], self.chances)
        return States(self.origin[rows], self.frame.take(rows, names), chances, self.left_out)

    def likeliest_origin(self) -> float:
        """The largest chance, from any one starting row, of being in one of these states."""
        return float(np.bincount(self.origin, self.chances).max(initial=0.0))


def stack(parts: Sequence[States], left_out: float) -> States:
    origin = np.concatenate([part.origin for part in parts])
    columns = {
        name: np.concatenate([part.frame.columns[name] for part in parts]) for name in parts[0].frame.columns
    }
    return States(
        origin, Frame(len(origin), columns), np.concatenate([part.chances for part in parts]), left_out
    )
