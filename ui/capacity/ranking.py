"""The tables with a row for each game."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from core.rules.games import GameRule
from core.rules.notes import notes
from ui.capacity.settings import CapacitySettings
from ui.capacity.words import game_name, scores_text
from ui.kit import blocks
from ui.kit.tables import Cell, Table, show_table
from ui.kit.text import number
from ui.kit.view import View

Cells = Sequence[str | Cell]
_LEANS = 1.1


def _listed_rules(settings: CapacitySettings) -> list[GameRule[Any]]:
    return [entry for entry in settings.in_tables(settings.rule_type) if settings.formula(entry.rule)]


def game_table(
    settings: CapacitySettings,
    title: str,
    headings: Sequence[str],
    cells: Callable[[GameRule[Any]], Cells],
    order: Callable[[GameRule[Any]], float] | None = None,
) -> Table:
    """In `order`, or else yours first."""
    games = sorted(_listed_rules(settings), key=order or (lambda entry: entry != settings.entry))
    rows = [
        [game_name(settings, entry, full=bool(settings.values.get("readings"))), *cells(entry)]
        for entry in games
    ]
    return Table(
        title, ["Game", *headings], rows, games.index(settings.entry) if settings.entry in games else None
    )


def amount_cell(settings: CapacitySettings, value: float) -> Cell:
    return Cell(settings.limit_number(value), settings.shown(float(value)))


def _gap_text(gap: float) -> str:
    """Nothing can be 225% too short, so a wide gap is a ratio.

    >>> _gap_text(21), _gap_text(230)
    ('21%', '3.3 times')
    """
    return f"{number(gap, 0)}%" if round(gap) < 100 else f"{number(1 + gap / 100)} times"


def ranking_table(settings: CapacitySettings) -> Table:
    real, wording = settings.real, settings.wording
    grades = {
        entry.key: settings.population(entry).grade(real) if real else None
        for entry in _listed_rules(settings)
    }

    def cells(entry: GameRule[Any]) -> Cells:
        average = amount_cell(settings, settings.population(entry).average)
        if (grade := grades[entry.key]) is None:
            return ["not graded", Cell("–", math.inf), "", average]
        lean = (
            wording.too_much if grade.lean > _LEANS else wording.too_little if grade.lean < 1 / _LEANS else ""
        )
        off_by = Cell(_gap_text(grade.gap), grade.gap)
        return [blocks.grade(grade.letter), off_by, f"Too {lean}" if lean else "–", average]

    return game_table(
        settings,
        f"Closest first to real {settings.real_name}, who average {settings.real_text(float(real.quantile(0.5)))}"
        if real
        else "No real sample, so no grades",
        ["Grade", "Off by", "Which way", f"Average ({settings.unit})"],
        cells,
        lambda entry: grade.gap if (grade := grades[entry.key]) else math.inf,
    )


def show_ranking(view: View[CapacitySettings]) -> None:
    topic = view.settings.rule_type.topic
    view.draw("readings")
    blocks.note(
        "A grade compares a game's weak and strong people with real ones, and not only its average person."
    )
    show_table(
        ranking_table(view.settings),
        notes(topic).method("The grade"),
        blocks.cut_offs(notes(topic)),
        key=f"{topic}-ranking",
    )


def scores_table(settings: CapacitySettings) -> Table:
    return game_table(
        settings,
        "How each game's scores are spread",
        ["Scores"],
        lambda entry: [scores_text(settings, entry)],
    )
