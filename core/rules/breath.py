"""A game's `[[breath]]` tables."""

from pydantic import Field

from core.rules.capacity import MovementRule
from core.rules.formula import Formula
from core.units import Floats


class BreathRule(MovementRule):
    """Each formula but `swim` counts whole rounds, which are seconds in SI units."""

    topic = "breath"
    noun = "A number of rounds or a distance"
    formula_keys = ("hold", "awake", "alive", "swim", "swim_hold")

    round_seconds: float = Field(6, ge=1, le=60)
    hold: Formula = Field(description="Rounds before their breath runs out")
    awake: Formula | None = Field(None, description="Further rounds conscious; if left out, as `alive`")
    alive: Formula = Field("0", description="Further rounds alive, also counted from the end of `hold`")
    swim: Formula | None = Field(None, description="The distance swum in a round, in `unit`")
    swim_hold: Formula | None = Field(None, description="`hold` for a swimmer, if it differs")

    def to_si(self, amount: Floats) -> Floats:
        return amount * self.round_seconds

    def from_si(self, amount: Floats) -> Floats:
        return amount / self.round_seconds
