"""Reading a character file of GURPS Character Sheet (GCS), versions 2 to 5. Its scripts are never run."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import (
    AliasChoices,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from core.decoding import decode
from core.pointbuy.character import LONGEST_NAME, skill_base

MOST_BYTES = 5_000_000
VERSIONS = range(2, 6)
EXPECTED = "Choose a character saved by GURPS Character Sheet: a .gcs file, in format 2 to 5."
SAVE_AGAIN = "Check it in GURPS Character Sheet, and save it again."

_EASIER = {"vh": "h", "h": "a", "a": "e"}

Bounded = Annotated[float, Field(ge=-100_000, le=100_000)]
Keyword = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]


class SheetError(ValueError):
    """A file that is not a character we can read."""


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True, coerce_numbers_to_str=True)


class Calculated(_Part):
    """What GCS worked out when it saved, with every bonus applied."""

    value: Bounded | None = None
    points: Bounded | None = None
    level: Annotated[float, Field(le=100_000)] | None = None  # hugely negative where a skill cannot be used
    rsl: str = ""  # the relative skill level, such as "DX+2"


class Score(_Part):
    attr_id: str
    adj: Bounded = 0
    calc: Calculated = Calculated()


class Definition(_Part):
    id: str
    name: str = ""
    type: str = ""
    base: str = Field("", validation_alias=AliasChoices("base", "attribute_base"))
    cost_per_point: Bounded = 0

    @property
    def is_heading(self) -> bool:
        """GCS lists the separators of its sheet among the attributes."""
        return self.type.endswith("separator")

    @property
    def script(self) -> str:
        """Its formula, spelled the same in every version of GCS."""
        return "".join(self.base.casefold().split()).replace("math.", "")


class Criterion(_Part):
    """A test of a name. Older files give only the name."""

    compare: Keyword = "any"
    qualifier: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        if isinstance(value, str):
            return {"compare": "is" if value else "any", "qualifier": value}
        return value


class NumberCriterion(_Part):
    compare: Keyword = "any"
    qualifier: float = 0

    def accepts(self, number: float) -> bool:
        return {
            "is": number == self.qualifier,
            "is_not": number != self.qualifier,
            "at_least": number >= self.qualifier,
            "at_most": number <= self.qualifier,
        }.get(self.compare, True)


class Default(_Part):
    """GCS notes a skill's best default even if it is worth nothing, and then its points are negative."""

    type: str = ""
    name: Criterion = Criterion()
    specialization: Criterion = Criterion()
    tags: Criterion = Criterion()
    when_tl: NumberCriterion = NumberCriterion()
    modifier: Bounded = 0
    points: float = 0


class Damage(_Part):
    st: str = ""  # such as "sw", or "iq_thr" for damage by IQ
    base: str = ""


class Weapon(_Part):
    """One way to attack. Its level, parry and block all come from the best of its defaults."""

    usage: str = ""
    defaults: tuple[Default, ...] = ()
    damage: Damage = Damage()


class Feature(_Part):
    type: str = ""
    selection_type: str = ""
    name: Criterion = Criterion()
    level: NumberCriterion = NumberCriterion()
    amount: str = ""

    @property
    def depends_on_skill(self) -> bool:
        """Whether it is a bonus to weapons that depends on which skill they use, or on its relative level."""
        by_skill = self.selection_type in ("", "weapons_with_required_skill")
        return (
            self.type.startswith("weapon") and by_skill and {self.name.compare, self.level.compare} != {"any"}
        )


class Prerequisite(_Part):
    which: str = ""
    combined_with: Criterion = Criterion()
    prereqs: "tuple[Prerequisite, ...]" = ()

    @property
    def attributes(self) -> set[str]:
        own = {self.which.casefold(), self.combined_with.qualifier.casefold()}
        return own.union(*(one.attributes for one in self.prereqs))


class Row(_Part):
    """A line of one of the sheet's lists, such as a trait or a piece of equipment, or a container of them."""

    name: str = Field("", validation_alias=AliasChoices("name", "description"))
    replacements: dict[str, str] = Field(default_factory=dict)  # for each @placeholder@ in its texts
    disabled: bool = False
    weapons: tuple[Weapon, ...] = ()
    features: tuple[Feature, ...] = ()
    prereqs: Prerequisite = Prerequisite()
    modifiers: "tuple[Row, ...]" = ()
    children: tuple[Self, ...] = ()

    @property
    def title(self) -> str:
        return self.filled(self.name or "Unnamed")

    @property
    def every_feature(self) -> list[Feature]:
        """Its own, and those of its enabled modifiers."""
        parts = [self, *(part for modifier in self.modifiers for part in modifier.enabled_rows())]
        return [feature for part in parts for feature in part.features]

    def filled(self, text: str) -> str:
        """One of its texts, with the placeholders filled in."""
        return re.sub(
            "@([^@]*)@",
            lambda found: self.replacements.get(found[1], found[0])[:LONGEST_NAME],
            text[:LONGEST_NAME],
        )[:LONGEST_NAME]

    def enabled_rows(self) -> Iterator[Self]:
        """Itself and all that it contains."""
        if not self.disabled:
            yield self
            for child in self.children:
                yield from child.enabled_rows()


class Skill(Row):
    """A skill, a technique, a spell or a container of them."""

    specialization: str = ""
    optional_specialization: str = ""
    difficulty: str = ""
    points: Bounded = 0
    calc: Calculated = Calculated()
    default: Default = Default()
    defaulted_from: Default = Default()
    base_skill: str = ""  # of a ritual spell
    granted_by: Any = None

    @property
    def title(self) -> str:
        name, fields = self.name or "Unnamed", (self.specialization, self.optional_specialization)
        return self.filled(f"{name} ({', '.join(filter(None, fields))})" if any(fields) else name)

    @property
    def level(self) -> float | None:
        """The level that GCS saved, if it saved one and the skill can be used."""
        return self.calc.level if self.calc.level is not None and self.calc.level > -100 else None

    @property
    def relative_level(self) -> int | None:
        found = re.search(r"[-+]\d{1,4}$", self.calc.rsl)
        return int(found[0]) if found else None

    @property
    def attribute(self) -> str:
        """Blank for a technique, whose difficulty names none."""
        return self.difficulty.casefold().rpartition("/")[0]

    @property
    def priced_as(self) -> str:
        """Its difficulty, which an optional specialization makes one step easier."""
        listed = self.difficulty.casefold().rpartition("/")[2]
        return _EASIER.get(listed, listed) if self.optional_specialization else listed


class Profile(_Part):
    name: str = ""


class SheetSettings(_Part):
    attributes: tuple[Definition, ...] = ()
    use_half_stat_defaults: bool = False


class Sheet(_Part):
    profile: Profile = Profile()
    settings: SheetSettings = SheetSettings()
    attributes: tuple[Score, ...] = Field(min_length=1, max_length=200)
    skills: tuple[Skill, ...] = ()
    spells: tuple[Skill, ...] = ()
    traits: tuple[Row, ...] = Field((), validation_alias=AliasChoices("traits", "advantages"))
    equipment: tuple[Row, ...] = ()
    other_equipment: tuple[Row, ...] = ()

    @property
    def every_row(self) -> list[Row]:
        lists = (*self.traits, *self.skills, *self.spells, *self.equipment, *self.other_equipment)
        return [row for top in lists for row in top.enabled_rows()]

    def skill_base(self, attribute: float) -> float:
        return skill_base(attribute, halved=self.settings.use_half_stat_defaults)


def leaves(rows: tuple[Skill, ...]) -> list[Skill]:
    """Skills, techniques or spells, out of their containers."""
    every = (row for top in rows for row in top.enabled_rows())
    return [row for row in every if not row.children and (row.difficulty or row.points)]


def _without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


def _json(content: bytes) -> Any:
    if len(content) > MOST_BYTES:
        raise SheetError(f"The file is over {MOST_BYTES // 1_000_000} MB. {EXPECTED}")
    try:
        text = decode(content)
    except ValueError as error:
        raise SheetError(f"{error} {EXPECTED}") from error
    if text.lstrip().startswith("<"):
        raise SheetError(
            "The file is in the XML format that GCS wrote before 2020. Open it in a current GCS, and save it again."
        )
    try:
        return json.loads(text, object_hook=_without_nulls)
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise SheetError(f"The file is damaged{where}, or is not from GCS. {EXPECTED}") from error


def _place(path: tuple[int | str, ...]) -> str:
    """Such as “at entry 3 of its skills”."""
    match path:
        case (str(part), int(index), *_):
            return f"at entry {index + 1} of its {part.replace('_', ' ')}"
        case (str(part), *_):
            return f"in its {part.replace('_', ' ')}"
    return "in a place that we cannot name"


def read_sheet(content: bytes) -> Sheet:
    """The character in a file. Raises SheetError, which says what was expected."""
    data = _json(content)
    if not isinstance(data, dict) or not isinstance(data.get("version"), int):
        raise SheetError(f"The file is not from GCS. {EXPECTED}")
    if data["version"] not in VERSIONS:
        raise SheetError(f"The file is in format {data['version']}. {EXPECTED}")
    if not data.get("attributes"):
        raise SheetError(f"The file has no attributes, so it may be a template or a library. {EXPECTED}")
    try:
        return Sheet.model_validate(data)
    except ValidationError as error:
        raise SheetError(f"The file is damaged, {_place(error.errors()[0]['loc'])}. {SAVE_AGAIN}") from error
