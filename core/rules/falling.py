"""A game's `[[falling]]` tables."""

from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from core.dice import parse
from core.rules.base import Rule, Trait
from core.rules.formula import Formula, check_names
from core.rules.wording import check_template
from core.units import LengthUnit

Surface = Literal["hard", "grass", "soft", "water"]
Age = Literal["adult", "elderly", "child"]
# In a formula each of these is 1 if it applies and 0 if not.
CONDITIONS: tuple[str, ...] = (*get_args(Surface), *get_args(Age))
# Never add to these: a trait shadows any later variable, so that stored rules keep their meaning.
_RESERVED = {"height", "damage", "check", "hard", "grass", "soft", "water", "adult", "elderly", "child"}


class FallingRule(Rule):
    topic = "falling"

    unit: LengthUnit = Field(description="The unit of `height` in the formulas")
    damage: Formula | None = None
    check: Formula | None = Field(None, description="A roll that the fall forces at once")
    dead: Formula
    dying: Formula = "0"
    down: Formula = Field("0", description="Out of the fight, though not dying")
    hurt: Formula = "damage > 0"
    dies_unaided: Formula = Field("0", description="Whether a dying victim dies if nobody helps")
    no_damage: str = Field("No damage.", max_length=200, description="The ruling when `damage` is 0")
    victim: dict[str, Trait] = Field(default_factory=dict, max_length=8)
    blog_grade: str = ""

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        if taken := self.victim.keys() & _RESERVED:
            raise ValueError(
                f"`victim.{min(taken)}` takes a name that every falling rule already has. Rename it"
            )
        given = {"height", *CONDITIONS, *self.victim}
        check_names({"damage": self.damage}, given)
        check_names({"check": self.check, "dies_unaided": self.dies_unaided}, {*given, "damage"})
        fates = {"dead": self.dead, "dying": self.dying, "down": self.down, "hurt": self.hurt}
        check_names(fates, {*given, "damage", *(["check"] if self.check else [])})
        check_template(self.ruling, given, phrases=["damage"])
        return self

    @property
    def all_traits(self) -> dict[str, Trait]:
        return self.victim

    @property
    def conditions(self) -> tuple[str, ...]:
        """The `CONDITIONS` that no trait of this rule shadows."""
        return tuple(name for name in CONDITIONS if name not in self.victim)

    @property
    def can_drop(self) -> bool:
        """Whether a victim can be out of the fight, and yet alive."""
        return (self.dying, self.down) != ("0", "0")

    def uses(self, condition: str) -> bool:
        """Whether any formula reads a condition, such as `water`."""
        formulas = (self.damage, self.check, self.dead, self.dying, self.down, self.hurt, self.dies_unaided)
        return condition in self.conditions and any(
            condition in parse(text).names for text in formulas if text
        )
