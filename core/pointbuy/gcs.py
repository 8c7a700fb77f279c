"""Reading a character file of GURPS Character Sheet (GCS), versions 2 to 5. Its scripts are never run."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError

MOST_BYTES = 5_000_000
VERSIONS = range(2, 6)
EXPECTED = "Expected a character saved by GURPS Character Sheet: a .gcs file in JSON, of version 2 to 5."

_EASIER = {"vh": "h", "h": "a", "a": "e"}
_LONGEST_TITLE = 300

Amount = Annotated[float, Field(ge=-100_000, le=100_000)]


class SheetError(ValueError):
    """A file that is not a character we can read."""


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True, coerce_numbers_to_str=True)


class Calculated(_Part):
    """What GCS worked out when it saved, with every bonus applied."""

    value: Amount | None = None
    points: Amount | None = None
    level: Annotated[float, Field(le=100_000)] | None = None  # hugely negative where a skill cannot be used


class Score(_Part):
    attr_id: str
    adj: Amount = 0
    calc: Calculated = Calculated()


class Definition(_Part):
    id: str
    name: str = ""
    type: str = ""
    base: str = Field("", validation_alias=AliasChoices("base", "attribute_base"))
    cost_per_point: Amount = 0

    @property
    def is_heading(self) -> bool:
        """GCS lists the separators of its sheet among the attributes."""
        return self.type.endswith("separator")

    @property
    def mentions(self) -> set[str]:
        """The words in its script, among which are the attributes that it is computed from."""
        return set(re.findall(r"\w+", self.base.casefold()))


class Default(_Part):
    """GCS notes a skill's best default even if it is worth nothing, and then its points are negative."""

    type: str = ""
    points: float = 0


class Skill(_Part):
    """A skill, a technique, a spell or a container of them."""

    name: str = ""
    specialization: str = ""
    optional_specialization: str = ""
    replacements: dict[str, str] = Field(default_factory=dict)  # for each @placeholder@ in those three
    difficulty: str = ""
    points: Amount = 0
    calc: Calculated = Calculated()
    default: Default = Default()
    defaulted_from: Default = Default()
    base_skill: str = ""  # of a ritual spell
    granted_by: Any = None
    disabled: bool = False
    children: "tuple[Skill, ...] | None" = None

    @property
    def title(self) -> str:
        name, fields = self.name or "Unnamed", (self.specialization, self.optional_specialization)
        title = f"{name} ({', '.join(filter(None, fields))})" if any(fields) else name
        return re.sub(
            "@([^@]*)@",
            lambda found: self.replacements.get(found[1], found[0])[:_LONGEST_TITLE],
            title[:_LONGEST_TITLE],
        )

    @property
    def attribute(self) -> str:
        """Blank for a technique, whose difficulty names none."""
        return self.difficulty.casefold().rpartition("/")[0]

    @property
    def priced_as(self) -> str:
        """Its difficulty, which an optional specialization makes one step easier."""
        listed = self.difficulty.casefold().rpartition("/")[2]
        return _EASIER.get(listed, listed) if self.optional_specialization else listed

    def leaves(self) -> Iterator["Skill"]:
        if self.disabled:
            return
        for child in self.children or ():
            yield from child.leaves()
        if not self.children and (self.difficulty or self.points):
            yield self


class Profile(_Part):
    name: str = ""


class SheetSettings(_Part):
    attributes: tuple[Definition, ...] = ()


class Sheet(_Part):
    profile: Profile = Profile()
    settings: SheetSettings = SheetSettings()
    attributes: tuple[Score, ...] = Field(min_length=1, max_length=200)
    skills: tuple[Skill, ...] | None = None
    spells: tuple[Skill, ...] | None = None

    @property
    def every_skill(self) -> list[Skill]:
        """Skills, techniques and spells, out of their containers."""
        return [leaf for row in (*(self.skills or ()), *(self.spells or ())) for leaf in row.leaves()]


def _json(content: bytes) -> Any:
    if len(content) > MOST_BYTES:
        raise SheetError(f"The file is over {MOST_BYTES // 1_000_000} MB. {EXPECTED}")
    if content.lstrip().startswith(b"<"):
        raise SheetError(
            f"The file is XML, as GCS wrote before 2020: save it again in a current GCS. {EXPECTED}"
        )
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise SheetError(f"The file is not JSON{where}. {EXPECTED}") from error


def read_sheet(content: bytes) -> Sheet:
    """The character in a file. Raises SheetError, which says what was expected."""
    data = _json(content)
    if not isinstance(data, dict) or not isinstance(data.get("version"), int):
        raise SheetError(f"The file is JSON, but not from GCS. {EXPECTED}")
    if data["version"] not in VERSIONS:
        raise SheetError(f"The file is of version {data['version']}. {EXPECTED}")
    if not data.get("attributes"):
        raise SheetError(f"The file has no attributes, so it may be a template or a library. {EXPECTED}")
    try:
        return Sheet.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"][:8]))
        raise SheetError(
            f"The file's “{place}” cannot be read: {fault['msg'].lower()}. {EXPECTED}"
        ) from error
