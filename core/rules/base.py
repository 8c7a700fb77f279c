"""What every rule has, whatever its topic: a name, plain words and a pedigree."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self, TypeVar

from pydantic import Field, model_validator

from core.rules.files import Record

Slug = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9.-]*$", max_length=40)]
Value = TypeVar("Value")

_NO_OR_YES = {0: "no", 1: "yes"}


class Source(Record):
    """Where a rule is printed, and how far we could confirm it."""

    book: str
    # source: seen in `via`. partly: the same, but for `unconfirmed`. blog: only a blog's word.
    # memory: nobody confirmed it. house: somebody's own rule, with nothing to confirm.
    checked: Literal["source", "partly", "blog", "memory", "house"]
    via: tuple[str, ...] = ()
    unconfirmed: str = ""

    @model_validator(mode="after")
    def _shows_its_evidence(self) -> Self:
        if self.checked in ("source", "partly") and not self.via:
            raise ValueError("a checked rule needs `via`, the sources that were opened")
        if self.checked == "partly" and not self.unconfirmed:
            raise ValueError("a partly checked rule needs `unconfirmed`, to say which part")
        return self

    @property
    def tag(self) -> str:
        """The warning that goes wherever the rule is shown; empty if it needs none."""
        return {"partly": "partly unverified", "blog": "unverified", "memory": "unverified"}.get(
            self.checked, ""
        )


class Trait(Record):
    """A whole number that the user gives a rule, in the game's own terms."""

    label: str
    unit: Literal["", "ft", "yd", "m"] = Field("", description="Shown beside a value that is a distance")
    default: int
    min: int
    max: int
    names: dict[int, str] = Field(
        default_factory=dict, description="Words for the values, where a game has them"
    )
    of: Literal["character", "situation"] = Field("character", description="Only a character's is in a party")
    rare: bool = Field(False, description="Kept one tap away, and out of links while at its default")
    follows: str = Field("", description="The trait that it equals when it is left out")
    sheet_name: str = Field("", description="Its name among all of a character's traits, if not its own")
    unverified: bool = Field(False, description="We could not confirm what it does")

    @model_validator(mode="before")
    @classmethod
    def _expand_switch(cls, given: object) -> object:
        """`switch = true` is short for a trait that is no or yes."""
        if isinstance(given, dict) and given.get("switch") is True:
            rest = {key: held for key, held in given.items() if key != "switch"}
            return {"default": 0, "min": 0, "max": 1, "names": _NO_OR_YES} | rest
        return given

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if not self.min <= self.default <= self.max or self.min == self.max:
            raise ValueError("needs a `min` below its `max`, and a `default` from one to the other")
        every = range(self.min, self.max + 1)
        if self.names and (len(self.names) != len(every) or any(value not in every for value in self.names)):
            raise ValueError("`names` must name every value from min to max")
        return self

    @property
    def is_switch(self) -> bool:
        return self.names == _NO_OR_YES

    def is_on_scale_of(self, other: Self) -> bool:
        """Hit points are alike in every D&D, but Strength 13 is another thing in Shadowrun."""
        alike = self.default == other.default or (self.min, self.max) == (other.min, other.max)
        return alike and self.label == other.label

    def text(self, value: int) -> str:
        """A value in the game's words, or else in digits."""
        return self.names.get(value) or f"{value:,}".replace("-", "−")

    def phrase(self, value: int) -> str:
        """The label and a value, such as “Size large”. A switch that is on is its label alone."""
        if self.is_switch and value:
            return self.label
        return f"{self.label} {self.text(value)} {self.unit}".rstrip()

    @property
    def heading(self) -> str:
        """For a column of values, such as “Speed (ft)”."""
        return f"{self.label} ({self.unit})" if self.unit else self.label


def default_values(traits: Mapping[str, Trait]) -> dict[str, int]:
    """The average person. A trait that follows another is left out, so that it goes on following."""
    return {name: trait.default for name, trait in traits.items() if not trait.follows}


def full_values(traits: Mapping[str, Trait], given: Mapping[str, Value]) -> dict[str, Value | int]:
    """A value for each of `traits`. One that is left out equals the trait that it follows, or else its default."""

    def value_of(name: str) -> Value | int:
        trait = traits[name]
        return given[name] if name in given else value_of(trait.follows) if trait.follows else trait.default

    return {name: value_of(name) for name in traits}


def worth_naming(traits: Mapping[str, Trait], values: Mapping[str, int]) -> dict[str, int]:
    """The values that a link or a caption gives: all but those of rare traits at their defaults."""
    usual = default_values(traits)
    return {name: held for name, held in values.items() if not traits[name].rare or held != usual.get(name)}


def main_traits(traits: Mapping[str, Trait]) -> dict[str, Trait]:
    """Those that every character needs a number for: neither rare nor following another."""
    return {name: trait for name, trait in traits.items() if not (trait.rare or trait.follows)}


def sheet_of(traits: Mapping[str, Trait]) -> dict[str, Trait]:
    """Those that are a character's, under their names on a sheet."""
    return {trait.sheet_name or name: trait for name, trait in traits.items() if trait.of == "character"}


def values_from_sheet(traits: Mapping[str, Trait], sheet: Mapping[str, int]) -> dict[str, int]:
    """What a character's sheet, keyed as `Game.character_traits` is, gives for one rule's traits."""
    keys = {name: trait.sheet_name or name for name, trait in traits.items() if trait.of == "character"}
    return {name: sheet[key] for name, key in keys.items() if key in sheet}


class Rule(Record):
    """One reading of one game's rule. A game's first is its default, and stays first: links rely on it."""

    topic: ClassVar[str]  # its key in a game file

    id: Slug = "standard"
    name: str = Field("", description="Tells this reading from the game's others")
    summary: str = Field(description="The rule in our own plain words")
    ruling: str = Field("", max_length=2000, description="A template of what to roll, and what happens")
    assumptions: tuple[str, ...] = ()
    source: Source

    @property
    def all_traits(self) -> dict[str, Trait]:
        """Every number that the rule asks for."""
        return {}

    @property
    def sheet_traits(self) -> dict[str, Trait]:
        """Those, and any more that the topic's questions about a party need."""
        return self.all_traits

    def tag_for(self, values: Mapping[str, int]) -> str:
        """The source's warning, or one for an unconfirmed trait that is in use."""
        doubtful = {name: trait for name, trait in self.all_traits.items() if trait.unverified}
        in_use = any(values.get(name, trait.default) != trait.default for name, trait in doubtful.items())
        return self.source.tag or ("partly unverified" if in_use else "")

    def value_names(self, values: Mapping[str, int]) -> dict[str, str]:
        """The game's word for each of these values that has one."""
        named = {name: trait for name, trait in self.all_traits.items() if trait.names}
        return {name: trait.text(values[name]) for name, trait in named.items() if name in values}

    @model_validator(mode="after")
    def _followers_have_leaders(self) -> Self:
        for name, trait in self.all_traits.items():
            leader = self.all_traits.get(trait.follows)
            if trait.follows and (leader is None or leader.follows):
                raise ValueError(f"`{name}` must follow another of the rule's traits, which follows none")
            if leader and trait.follows and not trait.min <= leader.min <= leader.max <= trait.max:
                raise ValueError(f"`{name}` needs a min and a max that cover those of `{trait.follows}`")
        return self
