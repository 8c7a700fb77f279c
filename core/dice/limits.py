"""The limits on a roll, and the meter that enforces the one on work."""

import numpy as np

from .errors import RollError
from .grouping import Floats

MAX_LENGTH = 4_000
MAX_TOKENS = 1_500
MAX_MODIFIERS = 20
MAX_BRACKETS = 40
MAX_DEPTH = 120
MAX_DICE = 2_000
MAX_OUTCOMES = 100_000
MAX_POINTS = 1_000_000
MAX_CELLS = 4_000_000
MAX_MAGNITUDE = 1e100
MAX_ROUNDS = 1_000

# Work is counted, never timed, so that a roll is accepted or refused alike on every machine.
# The unit is one number passing through one table operation.
ROLL_WORK = 7_000_000
SWEEP_WORK = 40_000_000
RESERVE_WORK = 45_000_000  # extra, only for tasks whose cost is forecast: see WorkMeter.extend
STEP_WORK = 4_000  # the fixed overhead of any operation
CHARACTER_WORK = 1_000  # parsing one character
PRODUCTS_PER_UNIT = 25  # multiplications in a convolution

# The chance that one exploding pool may leave out. Thousands of them still total under 1e-15.
NEGLIGIBLE = 1e-19
# The chance that one step of a sum may trim from an explosion's tail. A pool may take thousands of steps.
TRIMMED = 1e-24


class WorkMeter:
    """A roll's work budget. Each operation is charged before it runs, so a costly one is refused in time."""

    def __init__(self, budget: float, reserve: float = RESERVE_WORK) -> None:
        self.left = budget
        self.spent = 0.0
        self._reserve = reserve

    def spend(self, units: float) -> None:
        self.spent += units + STEP_WORK
        self.left -= units + STEP_WORK
        if self.left < 0:
            raise RollError(
                "This is too much work to compute exactly. Use fewer or smaller dice, or fewer names at once."
            )

    def require(self, units: float) -> None:
        """Refuse now if the budget cannot cover this much later. Otherwise it charges nothing."""
        if units > self.left:
            self.spend(units)

    def extend(self, units: float) -> None:
        """Add to the budget for a long task whose cost has been forecast, if the reserve covers all of it."""
        if units <= self._reserve:
            self._reserve -= units
            self.left += units

    def cut_back(self, left: float) -> None:
        """Lower the remaining budget to `left`, returning the unused extension to the reserve."""
        self.extend(min(left - self.left, 0))

    def spend_sorting(self, values: Floats) -> None:
        """Charge for a sort, if a sample shows that the values cannot be grouped as small whole numbers."""
        if values.size > 1_000:
            sample = values.ravel()[::97]
            sample = sample[np.isfinite(sample)]
            if (sample % 1).any() or np.abs(sample).max(initial=0) > max(values.size / 4, 2_500):
                self.spend(12 * values.size)

    def check_memory(self, cells: float) -> None:
        """Check that so many numbers fit in memory at once."""
        if cells > MAX_CELLS:
            self.spend(float("inf"))

    def spend_table(self, rows: float, columns: int = 1) -> None:
        """Charge for building a table of rows with chances."""
        self.check_memory(rows * (columns + 2))
        self.spend(rows * (columns + 2))


def check_outcomes(count: float) -> None:
    if count > MAX_OUTCOMES:
        raise RollError(
            f"This has {count:,.0f} outcomes, and the limit is {MAX_OUTCOMES:,}. Use fewer or smaller dice."
        )
