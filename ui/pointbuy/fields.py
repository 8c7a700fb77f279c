"""Rows that the user edits as plain fields, which assets/fields.js draws as one element."""

from dataclasses import dataclass
from typing import Any, ClassVar

import streamlit as st

from ui import blocks
from ui.browser import run_script
from ui.choices import Choice, Text
from ui.rows import Column, Row, Rows
from ui.settings import Binding
from ui.text import quoted

Texts = list[list[str]]
_MOST_FAULTS = 6


@dataclass(frozen=True)
class Fields(Rows):
    """Rows that can be added and removed or, given `names`, a fixed row for each id of the first column."""

    look: ClassVar[str] = "plain"  # a class in assets/pointbuy.css

    @property
    def names(self) -> dict[str, str]:
        return {}

    @property
    def _typed_columns(self) -> list[Column]:
        return list(self.columns.values())[bool(self.names) :]

    def _texts(self, value: tuple[Row, ...]) -> Texts:
        return [
            [
                "" if cell is None else column.format(cell)
                for column, cell in zip(self._typed_columns, row[bool(self.names) :], strict=True)
            ]
            for row in value
        ]

    def read_fields(self, texts: Texts) -> tuple[tuple[Row, ...], list[str]]:
        """The rows that were typed, less the empty ones, and a sentence for each field that counts as blank."""
        rows, faults, ids = [], [], list(self.names)
        for index, line in enumerate(texts[: len(ids) or self.most]):
            cells: list[Any] = ids[index : index + 1]
            for column, text in zip(self._typed_columns, line, strict=True):
                try:
                    cells.append(column.parse(text) if text else None)
                except ValueError as error:
                    cells.append(None)
                    where = f"For {self.names[ids[index]]}" if ids else f"In row {index + 1}"
                    faults.append(f"{where}, {quoted(text)} counts as blank: for {column.label}, {error}.")
            if any(cell is not None for cell in cells):
                rows.append(tuple(cells))
        return tuple(rows), faults

    def draw(self, value: tuple[Row, ...], binding: Binding) -> None:
        # What was typed stays on the page, faults and all, until something else changes the rows or the columns.
        memo = f"{binding.key}-typed"
        opening, texts, faults, holds = st.session_state.get(memo, (0, [], [], None))
        if holds != (self, value):
            opening, texts, faults = opening + 1, self._texts(value), []
            st.session_state[memo] = opening, texts, faults, (self, value)

        def on_tell(typed: Texts) -> None:
            *_, (_, told_before) = st.session_state[memo]
            if (
                binding.latest() == told_before
            ):  # or an example or a new game replaced the rows in the same instant
                rows, faults = self.read_fields(typed)
                st.session_state[memo] = opening, typed, faults, (self, rows)
                binding.commit(rows)

        content = {
            "opening": opening,
            "look": self.look,
            "columns": list(map(_column, self._typed_columns)),
            "names": list(self.names.values()) or None,
            "rows": texts,
            "most": self.most,
        }
        run_script("fields", content, key=binding.key, on_tell=on_tell)
        with st.empty():
            show_faults(*faults)


def show_faults(*faults: str) -> None:
    more = [f"And {len(faults) - _MOST_FAULTS} more."] if len(faults) > _MOST_FAULTS else []
    if faults:
        blocks.notice(*faults[:_MOST_FAULTS], *more)


def _column(column: Column) -> dict[str, Any]:
    words = {"label": column.label, "help": column.help}
    if isinstance(column, Choice):
        return words | {"options": [(column.format(id), label) for id, label in column.options.items()]}
    if isinstance(column, Text):
        return words | {"field": {"placeholder": column.placeholder or ""}}
    ends = {"min": column.low, "max": column.high, "step": 1 if column.whole else "any"}
    return words | {"field": {"type": "number", **ends}}
