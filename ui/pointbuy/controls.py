"""The page's own controls: the table of skills, tables with fixed rows, and the imported character."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

from core.packing import LONGEST_BYTES, pack, unpack
from core.pointbuy import wishes
from core.pointbuy.character import Character
from ui.kit.choices import Choice, Text
from ui.kit.rows import Row, Rows
from ui.kit.settings import Control, LinkReader, Pairs

_MOST_READABLE_ROWS = 30


@dataclass(frozen=True)
class OpenChoice(Choice[str]):
    """A column that keeps what is not among its options, such as another game's attribute, for the page to name."""

    def parse(self, text: str) -> str:
        try:
            return super().parse(text)
        except ValueError:
            return Text(self.label, longest=24).parse(text)


@dataclass(frozen=True)
class SkillRows(Rows):
    """One `skill=Sword:DX/A:14*2` a row or, for a long table, one packed `skills`."""

    look = "skills"
    aliases: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "name": ("skills", "skill name"),
        "attribute": ("stat", "ability", "characteristic"),
        "difficulty": ("type", "kind"),
        "wanted": ("target", "level", "skill level", "sl", "lvl", "rating", "rank", "die", "chance"),
        "importance": ("weight", "priority"),
    }

    examples: tuple[tuple[Row, ...], ...] = ()

    def parse_row(self, text: str) -> Row:
        typed = wishes.split_row(text)
        cells = typed._replace(importance=typed.importance or "1")
        return super().parse_row(":".join('"{}"'.format((cell or "").replace('"', '""')) for cell in cells))

    def parse_rows(self, texts: Iterable[str]) -> tuple[Row, ...]:
        """The rows of an example, less any that this game cannot hold."""
        return LinkReader({"row": list(texts)}).each("row", self.parse_row) or ()

    def format_row(self, row: Row) -> str:
        return wishes.join_row(as_typed(row))

    def read(self, name: str, link: LinkReader) -> tuple[Row, ...]:
        packed = link.one(f"{name}s", self._unpacked, None)
        return super().read(name, link) if packed is None else packed

    def _unpacked(self, text: str) -> tuple[Row, ...]:
        texts = json.loads(unpack(text))
        if (
            not isinstance(texts, list)
            or len(texts) > self.most
            or not all(isinstance(row, str) for row in texts)
        ):
            raise ValueError(f"it is not a table of at most {wishes.MOST_SKILLS} skills")
        return tuple(map(self.parse_row, texts))

    def write(self, name: str, value: tuple[Row, ...]) -> Pairs:
        text = json.dumps([self.format_row(row) for row in value], ensure_ascii=False)
        if len(value) > _MOST_READABLE_ROWS and len(text.encode()) <= LONGEST_BYTES:
            return [(f"{name}s", pack(text))]
        return super().write(name, value) if value or self.default else []

    def save(self, name: str, value: tuple[Row, ...]) -> Pairs:
        return super().write(name, value)

    def inherit(self, before: Self, value: tuple[Row, ...]) -> tuple[Row, ...]:
        """An example gives way to the new game's, but the user's own rows stay."""
        if value in before.examples:
            return self.default
        return super().inherit(before, value)


def as_typed(row: Row) -> wishes.Row:
    name, attribute, difficulty, wanted, importance = row
    return wishes.Row(
        name, attribute, difficulty, wanted, None if importance is None else f"{importance:.12g}"
    )


@dataclass(frozen=True)
class FixedRows(Rows):
    """Fixed rows, named by a first column that is a `Choice`. With `sparse`, a link holds only the changed ones."""

    look = "form"

    sparse: bool = True

    @property
    def names(self) -> dict[str, str]:
        first = next(iter(self.columns.values()))
        return dict(first.options) if isinstance(first, Choice) else {}

    def parse_row(self, text: str) -> Row:
        row = super().parse_row(text)
        if row[0] is None:
            raise ValueError("it must start with what it is for")
        return row

    def read(self, name: str, link: LinkReader) -> tuple[Row, ...]:
        given: dict[str, Row] = {}
        for row in link.each(name, self.parse_row) or ():
            if given.setdefault(row[0], row) != row:
                link.refuse(name, self.format_row(row), f"the link already gives {row[0]}")
        blank = (None,) * (len(self.columns) - 1)
        rest = self.default if self.sparse or not given else [(row[0], *blank) for row in self.default]
        return tuple(given.get(str(row[0]), row) for row in rest)

    def write(self, name: str, value: tuple[Row, ...]) -> Pairs:
        rows = (row for row in value if not (self.sparse and row in self.default))
        return [(name, self.format_row(row).rstrip(":")) for row in rows]

    def inherit(self, before: Self, value: tuple[Row, ...]) -> tuple[Row, ...]:
        """Edits stay only where the rows mean the same as they did."""
        if (before.names, before.default) != (self.names, self.default):
            return self.default
        return super().inherit(before, value)


@dataclass(frozen=True)
class CostRows(FixedRows):
    """Rows of `house_costs.CostRow`."""

    look = "costs"


@dataclass(frozen=True)
class ImportedCharacter(Control[Character | None]):
    """Packed JSON in a link. It has no widget: `importing.py` sets it."""

    default: Character | None = None

    def parse(self, text: str) -> Character:
        return Character.from_json(unpack(text))

    def write(self, name: str, value: Character | None) -> Pairs:
        return [(name, pack(value.model_dump_json()))] if value else []
