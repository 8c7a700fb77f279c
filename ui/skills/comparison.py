"""Several games on one scale, over real people's curve."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from core.rules.games import GameRule
from core.rules.skills import SkillRule
from core.skills.alignment import Aligned
from core.skills.grading import JUDGED_PLACES, gap_to
from core.skills.phrases import phrase, value_text
from core.skills.reality import ALL, chosen_tasks, real_chances, real_range, tasks
from ui.kit import blocks
from ui.kit.charts import Chart, chance_axis, plotly_text, plotted
from ui.kit.tables import Cell, Table
from ui.kit.text import capital, listed, number, percent
from ui.skills import real_curves
from ui.skills.real_curves import REACH
from ui.skills.settings import SkillSettings
from ui.skills.words import measure_text

Curves = Sequence[tuple[GameRule[SkillRule], Aligned]]

# A task as far past an even chance as 75% is from 25%. The curves part there, so the title reads them there.
_VERY_HARD = 1.0
_PLAIN_TITLE = "Real people's chances fade gradually as a task gets harder"


def aligned_chart(settings: SkillSettings, curves: Curves) -> Chart:
    real, yours = settings.real, dict(curves).get(settings.entry) if settings.entry else None
    chart = Chart(
        _finding(settings, settings.entry, yours) if settings.entry and yours else _PLAIN_TITLE,
        real_curves.difficulty_axis(),
        chance_axis("Chance of success"),
        f"each game's rules; {real_curves.real_source(real)}.",
        layout={"xaxis": {"unifiedhovertitle": {"text": "At this difficulty"}}},
    )
    readings = real_curves.measure_readings(real, settings.units)
    real_curves.draw_real_curve(chart, real, JUDGED_PLACES, JUDGED_PLACES, readings)
    for entry, curve in curves:
        held = phrase(entry.rule.all_traits[curve.held_trait], curve.held)
        chart.game(entry, [], [], yours=entry == settings.entry, name=f"{entry.name}, {held}")
        chart.traces[-1] |= _points(entry.rule, curve)
    chart.redraw_all_quickly()
    real_curves.draw_observations(chart, real, settings.units)
    if settings.entry and yours:
        _mark_your_roll(chart, settings, settings.entry, yours)
    return chart


def _finding(settings: SkillSettings, entry: GameRule[SkillRule], curve: Aligned) -> str:
    (index,) = curve.nearest(np.array([_VERY_HARD]))
    place, real = curve.places[[index]], settings.real
    is_your_character = curve.place_of(settings.case) is not None
    if not is_your_character or not 0 < place[0] <= REACH:
        return _PLAIN_TITLE
    ends = real_range(place) if real == ALL else (real_chances(real, place),)
    in_life = " to ".join(dict.fromkeys(f"{end[0]:.0%}" for end in ends))
    task = phrase(entry.rule.all_traits[curve.runs], curve.values[index])
    return f"At {task}, {entry.name} gives {percent(curve.chances[index])}, where real people would have {in_life}"


def real_feats(settings: SkillSettings) -> str:
    """Your chance, as things that real people manage as often."""
    feats = [
        task.feat.format(measure_text(task, measure, settings.units))
        for task in chosen_tasks(settings.real).values()
        if (measure := task.measure_for(settings.chance)) is not None
    ]
    return f"For scale, {percent(settings.chance)} is about how often {listed(feats, 'or')}." if feats else ""


@lru_cache(maxsize=128)
def _points(rule: SkillRule, curve: Aligned) -> dict[str, list[Any]]:
    """The part of a game's trace that is slow to make. Hover reads the nearest roll that can be made."""
    runs, chances = rule.all_traits[curve.runs], curve.chance(JUDGED_PLACES)
    rolls = [
        plotly_text(f"{percent(chance)} at {value_text(runs, value)}")
        for value, chance in zip(curve.values, curve.chances.tolist(), strict=True)
    ]
    texts = [
        "" if math.isnan(chance) else rolls[index]
        for chance, index in zip(chances.tolist(), curve.nearest(JUDGED_PLACES), strict=True)
    ]
    return {"x": plotted(JUDGED_PLACES), "y": plotted(chances.round(4)), "hovertext": texts}


def _mark_your_roll(
    chart: Chart, settings: SkillSettings, entry: GameRule[SkillRule], curve: Aligned
) -> None:
    place = curve.place_of(settings.case)
    if place is not None and abs(place) <= REACH:
        chart.mark(x=place, label=phrase(entry.rule.all_traits[curve.runs], settings.case[curve.runs]))
        chart.dot(place, settings.chance, entry.game.colour)


def _gap_cell(gap: float | None) -> Cell:
    return Cell("no data") if gap is None else Cell(number(gap, pad=True), gap)


def _second_opinion(curve: Aligned, real: str) -> Cell:
    """How much the gap depends on the task; for one task, the gap from its results instead of its model."""
    if real == ALL:
        gaps = [gap for id in tasks() if (gap := gap_to(curve, id)) is not None]
        return Cell(f"{number(min(gaps), pad=True)} to {number(max(gaps), pad=True)}")
    task = tasks()[real]
    gap = curve.gap(task.place(task.seen.at), task.seen.chances)
    return _gap_cell(None if gap is None else 100 * gap)


@lru_cache(maxsize=128)
def _row(entry: GameRule[SkillRule], curve: Aligned, real: str) -> tuple[str | Cell, ...]:
    return (
        blocks.game_name(entry),
        capital(phrase(entry.rule.all_traits[curve.runs], round(curve.halfway))),
        _gap_cell(gap_to(curve, real)),
        _second_opinion(curve, real),
        Cell(number(curve.scale.spread, pad=True), curve.scale.spread),
    )


def alignment_table(settings: SkillSettings, curves: Curves) -> Table:
    """How near each curve comes to reality, and what the common scale hides."""
    rows = [_row(entry, curve, settings.real) for entry, curve in curves]
    headings = [
        "Game",
        "Even chance near",
        "Gap (points)",
        "Gap, task by task" if settings.real == ALL else "Gap from the dots",
        "Steps from 75% to 25%",
    ]
    yours = 0 if curves and curves[0][0] == settings.entry else None
    return Table("How far each game's curve is from real people's", headings, rows, yours)
