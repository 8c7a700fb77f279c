"""The Falling page's tables."""

import math
from collections.abc import Sequence

from core.falling import fates, reality
from core.falling.grading import grade
from core.falling.heights import pit_heights, thresholds
from core.rules.falling import FallingRule
from core.rules.games import GameRule
from core.rules.notes import notes
from ui.falling.answer import FATE_COLOURS, by_fate
from ui.falling.settings import FallingSettings
from ui.kit import blocks
from ui.kit.tables import Cell, Table, chance_cell
from ui.kit.text import amount, number

_REALITY = blocks.markup("{}Reality{}", blocks.swatch("reality"), blocks.tag("model"))
_LEAN_POINTS = 2


def height_cell(settings: FallingSettings, metres: float | None) -> Cell:
    if metres is None:
        return Cell("never", math.inf)
    height = settings.first_height(metres)
    return Cell(number(height), height)


def height_text(settings: FallingSettings, metres: float) -> str:
    return amount(settings.first_height(metres), settings.unit)


def thresholds_table(settings: FallingSettings) -> Table:
    unit = settings.unit
    real = (0.0, reality.height_that_kills(0.5, settings.surface, settings.age), None)
    rows: list[Sequence[str | Cell]] = [[_REALITY, *(height_cell(settings, height) for height in real)]]
    others = [entry for entry in settings.in_tables(FallingRule) if entry != settings.entry]
    yours = [(settings.entry, settings.your_fall)] if settings.entry else []
    for entry, fall in yours + [(entry, settings.average_fall) for entry in others]:
        name = blocks.game_name(entry, full=settings.readings) + (
            f" with {settings.subject}" if fall.traits else ""
        )
        rows.append([name, *(height_cell(settings, height) for height in thresholds(entry.rule, fall))])
    headings = ["Game", f"Can kill ({unit})", f"Kills half ({unit})", f"Always kills ({unit})"]
    return Table(
        "The first height that can kill, kills half and always kills", headings, rows, 1 if yours else None
    )


def pit_table(settings: FallingSettings) -> Table:
    unit, chance = settings.unit, settings.chance / 100
    real = reality.height_that_kills(chance, settings.surface, settings.age)
    rows: list[Sequence[str | Cell]] = [
        [
            blocks.game_name(entry) + (f" with {settings.subject}" if fall.traits else ""),
            *(height_cell(settings, height) for height in pit_heights(entry.rule, fall, chance)),
        ]
        for entry, fall in settings.cases
    ]
    rows.append([_REALITY, Cell("no data"), height_cell(settings, real)])
    headings = ["Game", f"Drops them ({unit})", f"Kills them ({unit})"]
    return Table(
        f"The first height with {settings.chance_text}",
        headings,
        rows,
        0 if settings.entry else None,
    )


def party_table(settings: FallingSettings, rule: FallingRule) -> Table:
    rows: list[Sequence[str | Cell]] = [
        [
            name,
            *map(chance_cell, by_fate(fates.outcome(rule, settings.height_m, fall)).values()),
            height_cell(settings, pit_heights(rule, fall, settings.chance / 100)[0]),
        ]
        for name, fall in settings.party.items()
    ]
    headings = ["Name", *FATE_COLOURS, f"Drops at ({settings.unit})"]
    return Table(f"Each of them after a fall of {settings.height_text}", headings, rows)


def _blog_grade(entry: GameRule[FallingRule]) -> str:
    """The letter that SimAntics gave or, where the game's differs from ours, why."""
    why = notes("falling").other_grades.get(entry.game.id)
    letter = max(rule.blog_grade for rule in entry.game.falling)  # it graded one reading at most
    return blocks.markup('<div class="rc-note">{}</div>', why) if why else letter


def ranking_table(settings: FallingSettings) -> Table:
    ranked = sorted(settings.in_tables(FallingRule), key=lambda entry: grade(entry.rule).gap)
    rows: list[Sequence[str | Cell]] = []
    for entry in ranked:
        mark = grade(entry.rule)
        lean = (
            "Too deadly"
            if mark.lean > _LEAN_POINTS
            else "Too gentle"
            if mark.lean < -_LEAN_POINTS
            else "Neither"
        )
        gap = Cell(number(mark.gap, pad=True), mark.gap)
        band = Cell(f"{number(mark.least_gap, 0)}–{number(mark.most_gap, 0)}")
        rows.append(
            [
                blocks.game_name(entry, full=settings.readings),
                blocks.grade(mark.letter),
                gap,
                band,
                lean,
                _blog_grade(entry),
            ]
        )
    headings = [
        "Game",
        "Grade",
        "Off by (points)",
        "Likely range",
        "Deadly or gentle?",
        "The SimAntics blog's grade",
    ]
    return Table(
        "Closest to reality first", headings, rows, ranked.index(settings.entry) if settings.entry else None
    )
