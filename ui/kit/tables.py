"""Tables that sort by any column, print whole and download as CSV."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import streamlit as st
from markupsafe import Markup, escape

from ui.host.scripts import run_script
from ui.kit.blocks import joined, markup, paragraphs, show
from ui.kit.text import NO_BREAK, percent

_TAG = re.compile(r'<span class="rc-tag">(.*?)</span>')
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Cell:
    """What a cell shows, and the number that it sorts and exports by. `heat`, from 0 to 1, tints it."""

    text: str
    value: float | None = None
    heat: float | None = None


def chance_cell(chance: float, *, heat: bool = False) -> Cell:
    return Cell(percent(chance), 100 * chance, chance if heat else None)


@dataclass(frozen=True)
class Table:
    """A column of plain `str` or markup aligns left, and one of `Cell`s right. Put units in the headings."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    highlight: int | None = None  # the row of your game, or of the chosen value

    @cached_property
    def html(self) -> Markup:
        numeric = [
            any(isinstance(row[column], Cell) for row in self.rows) for column in range(len(self.headings))
        ]
        head = joined(
            markup(
                '<th scope="col" class="{}"><button>{}</button></th>', "rc-number" if right else "", heading
            )
            for heading, right in zip(self.headings, numeric, strict=True)
        )
        body = joined(
            markup(
                '<tr class="{}">{}</tr>',
                "rc-yours" if index == self.highlight else "",
                joined(map(_cell_html, row)),
            )
            for index, row in enumerate(self.rows)
        )
        return markup(
            '<div class="rc-table"><h2>{0}</h2><div tabindex="0" role="group" aria-label="{0}">'
            "<table><thead><tr>{1}</tr></thead><tbody>{2}</tbody></table></div></div>",
            self.title,
            head,
            body,
        )

    def csv(self) -> bytes:
        import pandas as pd

        rows = [[_exported(cell) for cell in row] for row in self.rows]
        frame = pd.DataFrame(rows, columns=[_exported(heading) for heading in self.headings], dtype=object)
        # The byte order mark makes Excel read the file as UTF-8.
        return frame.to_csv(index=False).encode("utf-8-sig")


def _cell_html(cell: str | Cell) -> Markup:
    if not isinstance(cell, Cell):
        return markup("<td>{}</td>", cell)
    sort = "" if cell.value is None else f' data-value="{cell.value:.9g}"'
    heat = "" if cell.heat is None else f' style="--heat:{0.5 * cell.heat:.0%}"'
    return Markup(f'<td class="rc-number"{sort}{heat}>{escape(cell.text)}</td>')


def _exported(cell: str | Cell) -> str | float:
    if isinstance(cell, Cell):
        if cell.value is not None and abs(cell.value) != float("inf"):
            return f"{cell.value:.10g}"
        cell = cell.text
    text = Markup(_TAG.sub(r"(\1)", cell)).striptags() if isinstance(cell, Markup) else cell
    text = text.replace(NO_BREAK, " ")
    # A spreadsheet would run such text; the apostrophe keeps it text.
    return f"'{text}" if text.lstrip(" ").startswith(_STARTS_A_FORMULA) else text


def show_table(table: Table, *notes: str, key: str) -> None:
    """Draw a table with its small print. `key` names its CSV file."""
    show(table.html, markup('<div class="rc-note">{}</div>', paragraphs(*notes)))
    csv_button("Download CSV", table.csv, key=key)


def mark_yours(row: int, column: int | None = None, *, picks: Sequence[str] = ()) -> None:
    """Like `highlight`, for a large table in this container, which the browser then need not rebuild.

    `picks` are the rows' ids in a picker, so that the mark can follow it at once.
    """
    run_script("your-row", {"row": row, "column": column, "picks": picks}, key="your-row")


def csv_button(label: str, content: Callable[[], bytes], *, key: str) -> None:
    """`content` is called only when the button is pressed."""
    st.download_button(
        label,
        content,
        f"{key}.csv",
        "text/csv",
        key=f"csv-{key}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
