"""A control for a table that the user edits, one link parameter a row: `member=Brom:60:6`."""

import re
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Self

import streamlit as st

from core import pasting
from core.campaign.characters import join_cells, split_cells
from core.delimited import is_number
from ui.host.widgets import Binding, run_input
from ui.kit import blocks
from ui.kit.choices import Choice, Text
from ui.kit.numbers import Number
from ui.kit.settings import Control, LinkReader, Pairs
from ui.kit.text import quoted
from ui.kit.undo import has_last_action, show_last_action, undoable

Row = tuple[Any, ...]
Texts = list[list[str]]
Column = Text | Number | Choice[Any]

_THOUSANDS_MARK = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


@dataclass(frozen=True)
class Rows(Control[tuple[Row, ...]]):
    """Rows of cells, in the order of `columns`. A blank cell is None, and the page says what that means."""

    belongs_to_game = True
    look: ClassVar[str] = "plain"  # a class for the styles
    # Besides its label and its name, the headings that a pasted table may have for a column.
    aliases: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    columns: Mapping[str, Column]
    default: tuple[Row, ...] = ()
    _: KW_ONLY
    most: int = 20
    hidden: frozenset[str] = frozenset()  # columns that are out of sight, though a paste fills them

    def parse_row(self, text: str) -> Row:
        cells = split_cells(text)
        if len(cells) > len(self.columns):
            raise ValueError(f"a row is {':'.join(column.label for column in self.columns.values())}")
        cells += [""] * (len(self.columns) - len(cells))
        return tuple(map(_parse_cell, self.columns.values(), cells))

    def _cells(self, row: Row) -> list[str]:
        return [
            "" if cell is None else column.format(cell)
            for column, cell in zip(self.columns.values(), row, strict=True)
        ]

    def format_row(self, row: Row) -> str:
        return join_cells(self._cells(row))

    def read(self, name: str, link: LinkReader) -> tuple[Row, ...]:
        rows = link.each(name, self.parse_row)
        if rows is None:
            return self.default
        if len(rows) > self.most:
            link.refuse(
                name,
                self.format_row(rows[self.most]),
                f"a table holds {self.most} rows, and this is one too many",
            )
        return rows[: self.most]

    def write(self, name: str, value: tuple[Row, ...]) -> Pairs:
        return [(name, self.format_row(row)) for row in value] or [(name, "")]

    def inherit(self, before: Self, value: tuple[Row, ...]) -> tuple[Row, ...]:
        """Keeps the rows, and in them each cell that still means the same and is still valid."""
        if value == before.default:
            return self.default
        rows = (dict(zip(before.columns, row, strict=True)) for row in value)
        return tuple(
            tuple(
                _kept_cell(column, before.columns.get(name), row.get(name))
                for name, column in self.columns.items()
            )
            for row in rows
        )

    @property
    def names(self) -> dict[str, str]:
        """With these, the rows are fixed: one for each id of the first column."""
        return {}

    @property
    def most_rows(self) -> int:
        return 0 if self.names else self.most

    @property
    def _typed_columns(self) -> list[Column]:
        return list(self.columns.values())[bool(self.names) :]

    def _texts(self, value: tuple[Row, ...]) -> Texts:
        return [self._cells(row)[bool(self.names) :] for row in value]

    def read_fields(self, texts: Texts) -> tuple[tuple[Row, ...], list[str]]:
        """The rows that were typed, less the empty ones, and a sentence for each field that counts as blank."""
        rows, faults, ids = [], [], list(self.names)
        for index, line in enumerate(texts[: len(ids) or self.most]):
            cells: list[Any] = ids[index : index + 1]
            for column, text in zip(self._typed_columns, line, strict=True):
                try:
                    cells.append(
                        _parse_cell(column, _with_point(text) if isinstance(column, Number) else text)
                    )
                except ValueError as error:
                    cells.append(None)
                    where = f"For {self.names[ids[index]]}" if ids else f"In row {index + 1}"
                    faults.append(f"{where}, {quoted(text)} counts as blank: {error}.")
            if any(cell is not None for cell in cells):
                rows.append(tuple(cells))
        if not ids and any(map(any, texts[self.most :])):
            faults.insert(0, f"This table holds {self.most} rows. Those after that do not count.")
        return tuple(rows), faults

    def with_paste(self, texts: Texts, text: str, row: int, column: int) -> tuple[Texts, list[str]]:
        """The fields once `text` is pasted into one of them, and sentences on what was left out."""
        fixed, ids = int(bool(self.names)), list(self.names)
        targets = [
            pasting.Column(one.label, (name, *self.aliases.get(name, ())), _options(one), name in self.hidden)
            for name, one in self.columns.items()
        ]
        try:
            paste = pasting.read_paste(text, targets, column + fixed)
        except ValueError as error:
            return texts, [f"Nothing was pasted. {error}"]
        lines, notes = [list(line) for line in texts], list(paste.notes)
        # One row past the limit is enough for `read_fields` to say that the rest do not count.
        for index, cells in enumerate(paste.rows[: self.most + 1], row):
            if ids and 0 in cells:
                index = ids.index(cells[0]) if cells[0] in ids else len(ids)
            if ids and index >= len(ids):
                notes.append(f"This table has no row for {quoted(next(iter(cells.values())))}.")
                continue
            lines += [[""] * len(self._typed_columns) for _ in range(index + 1 - len(lines))]
            lines[index] = [cells.get(place, old) for place, old in enumerate(lines[index], fixed)]
        return lines, notes

    def draw(self, value: tuple[Row, ...], binding: Binding) -> None:
        # What was typed stays on the page, faults and all, until something else changes the rows or the columns.
        memo = f"{binding.key}-typed"
        opening, texts, notes, faults, holds = st.session_state.get(memo, (0, [], [], [], None))
        if holds != (self, value):
            opening, texts, notes, faults = opening + 1, self._texts(value), [], []
            st.session_state[memo] = opening, texts, notes, faults, (self, value)

        def on_message(message: tuple[list[str], Texts, list[tuple[str, int, int]]]) -> None:
            labels, typed, pastes = message
            opening, *_, (_, sent_before) = st.session_state[memo]
            # An example or a new game may have replaced the rows or the columns in the same instant.
            same_columns = labels == [column.label for column in self._typed_columns]
            if same_columns and binding.latest() in (sent_before, None):
                notes: list[str] = []
                for paste in pastes:
                    typed, notes = self.with_paste(typed, *paste)
                rows, faults = self.read_fields(typed)
                st.session_state[memo] = opening + len(pastes), typed, notes, faults, (self, rows)
                remark = _what_was_lost(sent_before, rows, pasted=bool(pastes))
                with undoable(binding.key, remark) if remark else nullcontext():
                    binding.commit(rows)

        content = {
            "opening": opening,
            "look": self.look,
            "columns": [
                _column(column) | {"hidden": name in self.hidden}
                for name, column in list(self.columns.items())[bool(self.names) :]
            ],
            "names": list(self.names.values()) or None,
            "rows": texts,
            "most": self.most,
        }
        run_input("fields", content, on_message, key=binding.key, holds=self._texts(value))
        with st.empty():
            if has_last_action(binding.key):
                with st.container():
                    show_last_action(binding.key)
                    _show_remarks(faults, notes)
            else:
                _show_remarks(faults, notes)


def _what_was_lost(before: tuple[Row, ...], after: tuple[Row, ...], *, pasted: bool) -> str:
    """Blank for a change that is only typing."""
    gone = [row for row in before if row not in after]
    if pasted and gone:
        return "Pasted over what was in the table."
    if len(after) < len(before):
        return f"Removed {quoted(str(gone[0][0]))}." if len(gone) == 1 and gone[0][0] else "Removed a row."
    return ""


def _show_remarks(faults: list[str], notes: list[str]) -> None:
    if faults:
        blocks.notices([*faults, *notes])
    elif notes:
        blocks.note(" ".join(notes))


def _with_point(text: str) -> str:
    """As in a number box, 4,5 is four and a half and 1,000 is a thousand."""
    digits = text.strip()
    if not is_number(digits):
        return text
    return (digits if digits.startswith("0") else _THOUSANDS_MARK.sub("", digits)).replace(",", ".")


def _options(column: Column) -> dict[str, str]:
    if not isinstance(column, Choice):
        return {}
    return {column.format(id): label for id, label in column.options.items()}


def _parse_cell(column: Column, text: str) -> Any:
    try:
        return column.parse(text) if text else None
    except ValueError as error:
        raise ValueError(f"for {column.label}, {error}") from error


def _kept_cell(column: Column, before: Column | None, cell: Any) -> Any:
    if cell is None or before is None or before.label != column.label:
        return None
    try:
        return _parse_cell(column, before.format(cell))
    except ValueError:
        return None


def _column(column: Column) -> dict[str, Any]:
    words = {"label": column.label, "help": column.help}
    if isinstance(column, Choice):
        return words | {"options": list(_options(column).items())}
    if isinstance(column, Text):
        return words | {"field": {"placeholder": column.placeholder or ""}}
    # A browser's number box would hide what it cannot read. A phone's number pad may have no minus.
    return words | {"number": True, "field": {"inputMode": "decimal" if column.low >= 0 else "text"}}
