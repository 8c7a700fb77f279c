"""A game's whole table, tinted by its chances."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from core.arrays import FloatArray
from core.rules.base import Trait
from core.skills import OddsGrid, grid
from core.skills.phrases import noun, value_text
from ui.kit.tables import Cell, Table
from ui.kit.text import capital, percent, round_values
from ui.skills.settings import MISHAP, OUTCOME, SkillSettings

_MOST_COLUMNS = 50


@dataclass(frozen=True)
class HeatTable(Table):
    """The page shows short headings, and may leave columns out. The CSV has every column, with full headings."""

    whole: Callable[[], Table] = field(kw_only=True)
    skills: Sequence[int] = field(kw_only=True)
    columns: Sequence[int | None] = field(kw_only=True)  # The value in each; None for passing none.
    is_thinned: bool = field(kw_only=True)

    def csv(self) -> bytes:
        return self.whole().csv()


def _chances(table: OddsGrid, cells: str) -> tuple[str, FloatArray]:
    if cells == "exactly":
        return "Chance of exactly this result", table.exactly
    if cells.startswith(MISHAP):
        return f"Chance of any {cells.removeprefix(MISHAP)}", table.mishaps[cells.removeprefix(MISHAP)]
    if cells.startswith(OUTCOME):
        return f"Chance of “{cells.removeprefix(OUTCOME)}”", table.outcomes[cells.removeprefix(OUTCOME)]
    return "Chance of success", table.success


def _cell(chance: float, hottest: float) -> Cell:
    if math.isnan(chance):
        return Cell("n/a")
    return Cell(percent(chance).removesuffix("%"), 100 * chance, chance / hottest)


def _headings(values: Sequence[int], name: Callable[[int], str], *, exactly: bool) -> list[str]:
    headings = [name(value) for value in values]
    beyond = "+" if headings[-1].isdigit() and values[0] < values[-1] else " or harder"
    return ["none", *headings[:-1], headings[-1] + beyond] if exactly else headings


def _row_heading(trait: Trait, value: int) -> Cell:
    return Cell(value_text(trait, value), None if trait.names else value)


def heat_table(settings: SkillSettings) -> HeatTable:
    """The same for every skill, so that the browser need not rebuild it. `mark_yours` marks your cell."""
    table = grid(settings.table.rule, settings.case, across=settings.columns)
    kept = round_values(table.difficulties, all_up_to=_MOST_COLUMNS, most=_MOST_COLUMNS // 2)
    return _heat_table(
        table, settings.cells, settings.columns, frozenset({*kept, settings.case[settings.columns]})
    )


def your_cell(settings: SkillSettings, table: HeatTable) -> tuple[int, int]:
    row = table.skills.index(settings.skill)
    return row, 1 + table.columns.index(settings.case[settings.columns])


@lru_cache(maxsize=8)
def _heat_table(table: OddsGrid, cells: str, columns: str, kept: frozenset[int]) -> HeatTable:
    rule, exactly = table.rule, cells == "exactly"
    across = rule.all_traits[columns]
    subject, chances = _chances(table, cells)
    title = f"{subject} (%): a row for each {noun(rule.skill)}, a column for each {noun(across)}"
    # Rare outcomes would all look alike on a scale that ran to 100%.
    hottest = 1.0 if cells == "at-least" else float(np.nanmax(chances)) or 1.0
    rows = list(zip(table.skills, chances.tolist(), strict=True))

    def whole() -> Table:
        headings = _headings(
            table.difficulties, lambda value: f"{noun(across)} {value_text(across, value)}", exactly=exactly
        )
        body = [
            [_row_heading(rule.skill, skill), *(_cell(chance, 1) for chance in row)] for skill, row in rows
        ]
        return Table(title, [rule.skill.label, *(f"{capital(heading)} (%)" for heading in headings)], body)

    values = [None, *table.difficulties] if exactly else [*table.difficulties]
    shown = [index for index, value in enumerate(values) if value is None or value in kept]
    headings = _headings(table.difficulties, lambda value: value_text(across, value), exactly=exactly)
    body = [
        [
            _row_heading(rule.skill, skill),
            *(_cell(row[at], hottest) for at in shown),
        ]
        for skill, row in rows
    ]
    return HeatTable(
        title,
        [capital(noun(rule.skill)), *(headings[index] for index in shown)],
        body,
        whole=whole,
        skills=table.skills,
        columns=[values[index] for index in shown],
        is_thinned=len(shown) < len(values),
    )
