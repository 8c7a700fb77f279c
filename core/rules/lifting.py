"""A game's `[[lifting]]` tables."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, PositiveFloat, model_validator

from core.dice import DiceError
from core.rules.base import Trait
from core.rules.capacity import CapacityRule
from core.rules.files import Record
from core.rules.formula import Formula, check_names
from core.rules.wording import check_template
from core.units import Floats, MassUnit, convert

_USUAL_BODY_KG = 70.0


def _table_as_lookup(value: object) -> object:
    if not isinstance(value, dict):
        return value
    if not value or not all(str(score).removeprefix("-").isdecimal() for score in value):
        raise ValueError("a table goes from whole scores to weights, such as { 3 = 60, 10 = 200 }")
    rows = sorted((int(score), weight) for score, weight in value.items())
    return f"lookup(strength, {{{', '.join(f'{score}: {weight}' for score, weight in rows)}}})"


# A formula, or a table in which each score's weight holds until the next score listed.
Weight = Annotated[Formula, BeforeValidator(_table_as_lookup)]


class LoadUnit(Record):
    """A game's own measure of loads, such as Bulk. One weighs from `least` to `most`, in the rule's unit."""

    name: str = Field(max_length=20)
    least: PositiveFloat
    most: PositiveFloat

    @property
    def middle(self) -> float:
        return (self.least + self.most) / 2

    def span(self, weight: float) -> tuple[float, float]:
        """The range that a weight stands for, which was worked out at the `middle`."""
        return weight * self.least / self.middle, weight * self.most / self.middle


class LiftingRule(CapacityRule):
    topic = "lifting"
    noun = "A weight"

    unit: MassUnit
    counted_in: LoadUnit | None = Field(None, description="What the formulas count, if not `unit`")
    strength: Trait = Field(default_factory=lambda: Trait(label="Strength", default=10, min=3, max=18))
    traits: dict[str, Trait] = Field(default_factory=dict, max_length=6, description="Any beside Strength")
    base: Weight | None = Field(None, description="A figure that the other weights build on")
    lift: Weight | None = Field(None, description="The most that leaves the ground")
    overhead: Weight | None = None
    carry: Weight | None = Field(None, description="The most that brings no penalty")
    drag: Weight | None = None
    loads: dict[str, Weight] = Field(default_factory=dict, max_length=6, description="More, by heading")
    together: Formula | None = Field(None, description="A team's lift; `all_strength` is its total")
    extra_rows: dict[str, dict[str, int]] = Field(default_factory=dict, max_length=20)
    scores: Formula = Field("3d6", description="How Strength is spread over the population")
    unofficial: bool = Field(False, description="A stand-in for a table that we could not find")

    @property
    def character(self) -> dict[str, Trait]:
        return {"strength": self.strength, **self.traits}

    @property
    def score_name(self) -> str:
        return "strength"

    @property
    def ungraded_because(self) -> str:
        return "The rule gives only an overhead lift." if self.overhead_only else ""

    def to_si(self, amount: Floats) -> Floats:
        return convert(amount, self.unit, "kg")

    def from_si(self, amount: Floats) -> Floats:
        return convert(amount, "kg", self.unit)

    @property
    def burden_traits(self) -> dict[str, Trait]:
        """A character's own weight and their gear's, for carrying them out. The usual weight is our assumption."""
        unit, usual = self.unit, round(convert(_USUAL_BODY_KG, "kg", self.unit))
        return {
            f"weight_{unit}": Trait(
                label=f"Body weight ({unit})", default=usual, min=0, max=20_000, rare=True
            ),
            f"gear_{unit}": Trait(label=f"Gear ({unit})", default=0, min=0, max=20_000, rare=True),
        }

    @property
    def sheet_traits(self) -> dict[str, Trait]:
        return self.character | self.burden_traits

    @property
    def tabulated(self) -> set[str]:
        """The traits that `extra_rows` sets."""
        return {name for row in self.extra_rows.values() for name in row}

    @property
    def overhead_only(self) -> bool:
        return self.lift is None

    @property
    def main_formula(self) -> str:
        """The formula for a lift off the ground or, failing that, overhead."""
        return self.lift or self.overhead or ""

    @property
    def best_heading(self) -> str:
        """Where `weights` has the best lift."""
        return "Overhead" if self.overhead_only else "Lift"

    @property
    def weights(self) -> dict[str, str]:
        """The formula of each weight that the rule gives, by its heading."""
        usual = {"Carry": self.carry, "Overhead": self.overhead, "Lift": self.lift, "Drag": self.drag}
        return {heading: text for heading, text in (self.loads | usual).items() if text}

    def in_full(self, formula: str) -> str:
        """A weight's whole formula, in the rule's unit."""
        weight = f"({formula}) * {self.counted_in.middle}" if self.counted_in else formula
        return f"base = ({self.base}); {weight}" if self.base else weight

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        if not self.main_formula:
            raise ValueError("needs `lift`, or `overhead` if the game has no lift off the ground")
        self.check_score_span()
        if taken := self.traits.keys() & {"strength", "base"}:
            raise ValueError(
                f"`traits.{min(taken)}` takes a name that every lifting rule already has. Rename it"
            )
        if taken := self.loads.keys() & {"Carry", "Overhead", "Lift", "Drag"}:
            raise ValueError(f"write `loads.{min(taken)}` as `{min(taken).lower()}`")
        if unknown := self.tabulated - self.character.keys():
            raise ValueError(f"`extra_rows` sets `{min(unknown)}`, which is not a trait")
        given = {*self.character, *(["base"] if self.base else [])}
        check_names({"base": self.base}, self.character)
        check_names({heading.lower(): text for heading, text in self.weights.items()}, given)
        check_names({"together": self.together}, {*given, *(f"all_{name}" for name in self.character)})
        check_template(self.ruling, self.character, phrases=[heading.lower() for heading in self.weights])
        return self

    @model_validator(mode="after")
    def _works_at_every_score(self) -> Self:
        key = "scores"
        try:
            self.roll_scores()
            for heading, formula in self.weights.items():
                key = heading.lower()
                self.scale(formula)
        except DiceError as error:
            span = f"Strength {self.strength.min} to {self.strength.max}"
            raise ValueError(f"`{key}` fails for {span}: {error.message}") from error
        return self
