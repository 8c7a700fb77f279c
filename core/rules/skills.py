"""A game's `[[skills]]` tables."""

from functools import cached_property
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from core.dice import parse
from core.rules.base import Rule, Trait, default_values
from core.rules.files import Record
from core.rules.formula import Formula, check_names
from core.rules.wording import check_template

# From the best to the worst. The first three pass the test; `partial` passes at a cost.
Kind = Literal["critical", "success", "partial", "failure", "fumble"]
KINDS: tuple[Kind, ...] = get_args(Kind)
PASSING: tuple[Kind, ...] = KINDS[:3]
Family = Literal[
    "die-target", "die-bonus", "percentile", "three-checks", "digits", "sum",
    "pool-target", "pool-size", "pool-hits", "pool-highest", "cards", "other",
]  # fmt: skip
Goal = Literal["everyone", "half", "anyone"]  # who of a group must succeed
MOST_VALUES = 201
MOST_CELLS = 10_000
_FEWEST_DIFFICULTIES = 5


class Opposed(Record):
    """How a game settles an opposed test, beyond "the higher result wins"."""

    own_difficulty: bool = Field(False, description="`difficulty` is a modifier, and each side has its own")
    acting_needs: int | None = Field(None, description="The acting side loses with a lower result")
    fails_below: int | None = Field(None, description="If both results are lower, both sides fail")
    tie_break: str = Field("", description="The trait whose higher value wins a tie")
    tie: Literal["stands", "acting", "resisting", "again"] = Field(
        "stands",
        description="What becomes of a tie that is left: which side wins it, or that both roll again",
    )
    passive: int | None = Field(
        None, ge=-100, le=100, description="Only the acting side rolls, against this plus the other's skill"
    )
    same_for_both: bool = Field(False, description="This reading of the rule holds for the opponent too")
    unverified: bool = False

    @property
    def depends_on_who_acts(self) -> bool:
        return (
            self.acting_needs is not None or self.passive is not None or self.tie in ("acting", "resisting")
        )


class Group(Record):
    """A game's own rule for a check that the whole party makes."""

    needs: Goal
    unverified: bool = False


class Difficulty(Trait):
    of: Literal["character", "situation"] = "situation"


class SkillRule(Rule):
    topic = "skills"

    roll: Formula = Field(description="A condition that holds on a success, or a named outcome")
    skill: Trait
    difficulty: Difficulty
    traits: dict[str, Trait] = Field(default_factory=dict, max_length=6)
    outcomes: dict[str, Kind] = Field(
        default_factory=dict, description="The kind of each named outcome that is not named after its kind"
    )
    mishaps: dict[str, tuple[str, ...]] = Field(
        default_factory=dict, description="Trouble that spans several outcomes, such as a glitch"
    )
    contest: Formula | None = Field(None, description="One side's result in an opposed test; higher wins")
    opposed: Opposed = Field(default_factory=Opposed)
    group: Group | None = None
    ties: str = Field("", description="What a tie means, or any other remark on opposed tests")
    family: Family = "other"

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        if taken := self.traits.keys() & {"skill", "difficulty"}:
            raise ValueError(
                f"`traits.{min(taken)}` takes a name that every skill rule already has. Rename it"
            )
        if any(trait.follows for trait in self.all_traits.values()):
            raise ValueError(
                "a skill rule's trait cannot use `follows`, since its tables vary one trait at a time"
            )
        check_names({"roll": self.roll, "contest": self.contest}, self.all_traits)
        check_template(self.ruling, self.all_traits)
        if self.contest and parse(self.contest).gives_label:
            raise ValueError("`contest` must give a number, not a named outcome")
        if self.opposed.tie_break not in ("", *self.all_traits):
            raise ValueError(f"`opposed.tie_break` must be one of {', '.join(self.all_traits)}")
        if not self.contest and (self.opposed.acting_needs, self.opposed.fails_below) != (None, None):
            raise ValueError(
                "`opposed.acting_needs` and `opposed.fails_below` need a `contest` to compare with"
            )
        return self

    @model_validator(mode="after")
    def _outcomes_are_known(self) -> Self:
        named = parse(self.roll).labels
        if unknown := [name for name in named if name not in self.outcomes and name.casefold() not in KINDS]:
            raise ValueError(f"`outcomes` must say which of {', '.join(KINDS)} “{unknown[0]}” is")
        listed = [*self.outcomes, *(name for names in self.mishaps.values() for name in names)]
        if unused := [name for name in listed if name not in named]:
            raise ValueError(f"`roll` never gives the outcome “{unused[0]}”")
        return self

    @model_validator(mode="after")
    def _table_fits(self) -> Self:
        rows, columns = self.size
        if max(rows, columns) > MOST_VALUES or rows * columns > MOST_CELLS:
            raise ValueError(
                f"`skill` and `difficulty` can have at most {MOST_VALUES} values each, "
                f"and {MOST_CELLS:,} combinations. Narrow their ranges"
            )
        return self

    @property
    def size(self) -> tuple[int, int]:
        """How many skills there are, and how many difficulties."""
        return self.skill.max - self.skill.min + 1, self.difficulty.max - self.difficulty.min + 1

    @property
    def runs_by_skill(self) -> bool:
        """Whether there are too few difficulties to make a curve, so that the skills must make it."""
        skills, difficulties = self.size
        return difficulties < min(_FEWEST_DIFFICULTIES, skills)

    @property
    def all_traits(self) -> dict[str, Trait]:
        return {"skill": self.skill, "difficulty": self.difficulty, **self.traits}

    @property
    def defaults(self) -> dict[str, int]:
        return default_values(self.all_traits)

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """Every outcome with its kind, from the best to the worst."""
        named = parse(self.roll).labels if parse(self.roll).gives_label else ("success", "failure")
        plain = {name: kind for name in named for kind in KINDS if name.casefold() == kind}
        found = self.outcomes | {name: kind for name, kind in plain.items() if name not in self.outcomes}
        return dict(sorted(found.items(), key=lambda outcome: KINDS.index(outcome[1])))
