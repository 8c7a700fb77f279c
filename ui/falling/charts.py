"""The Falling page's charts."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.arrays import FloatArray
from core.falling import fates, physics, reality
from core.falling.curves import Curve, sampled_together
from core.falling.fates import Fate
from core.falling.heights import height_for, safe_pit
from core.rules.falling import FallingRule
from core.rules.games import GameRule
from core.units import LENGTH, ROAD_SPEED, convert
from ui.falling.answer import FATE_COLOURS
from ui.falling.settings import FallingSettings
from ui.falling.tables import height_text
from ui.kit.charts import Axis, Chart, Side, chance_axis
from ui.kit.text import amount, capital, number, percent

_STUDIES = "Smith 2017, Dickinson 2012, Suh 2005, Alizo 2018 and Hsieh 2020"
_MOST_GRID_POINTS = 150
_LABELLED_AT = 0.25  # where the games' curves seldom run
_GAME_LABELLED_AT = 0.65
_LETTERS_ACROSS = 35  # a phone's plot


def _grid_m(settings: FallingSettings) -> FloatArray:
    """Round heights in the reader's units."""
    top = settings.shown(settings.top_m)
    step = next(step for step in (0.5, 1, 2, 5, 10, 20, 50, 100) if top / step <= _MOST_GRID_POINTS)
    return LENGTH.to_si(np.append(np.arange(0.0, top, step), top), settings.units)


class _Line(NamedTuple):
    entry: GameRule[FallingRule]
    name: str
    curve: Curve
    reading: float  # at the chosen height


def _shows_drops(settings: FallingSettings) -> bool:
    """A hero's chance of death lies flat on the axis, so their chance to drop is drawn too."""
    return settings.entry is not None and not settings.is_average and settings.entry.rule.can_drop


def _lines(settings: FallingSettings) -> list[_Line]:
    """Those for your game, then an average person's death in each of the others."""
    cases = zip(settings.cases, settings.deaths, strict=True)
    lines = [_Line(entry, entry.name, Curve(entry.rule, (fall,)), dead) for (entry, fall), dead in cases]
    if (entry := settings.entry) is None or settings.is_average:
        return lines
    who, risk = "somebody" if settings.is_party else settings.subject, settings.risk
    dies = _Line(entry, f"{entry.name}: {who} dies", Curve(entry.rule, settings.falls), risk.somebody_dies)
    drops = _Line(
        entry, f"{entry.name}: {who} drops", dies.curve._replace(fate=Fate.DOWN), risk.somebody_drops
    )
    return [*([drops] if _shows_drops(settings) else []), dies, *lines[1:]]


def _chance_axis(settings: FallingSettings) -> Axis:
    return chance_axis("Chance of dropping, or of death" if _shows_drops(settings) else "Chance of death")


def _draw_deaths(chart: Chart, settings: FallingSettings, to_x: Callable[[FloatArray], FloatArray]) -> None:
    """Reality and the games, on an x axis that `to_x` derives from the height in metres."""
    lines = _lines(settings)
    heights_m, curves = sampled_together([line.curve for line in lines], _grid_m(settings))
    x, here = to_x(heights_m), float(to_x(np.array([settings.height_m]))[0])
    real = reality.death_chance(heights_m, settings.surface, settings.age)
    chart.band("", x, *reality.death_band(heights_m, settings.surface, settings.age))
    chart.line(
        "Reality", x, real, weight="reality", reading=percent(settings.result.real_deaths), tag="model"
    )
    on_heights = chart.x.unit == settings.unit
    chart.mark(x=here, label=settings.height_text if on_heights else amount(here, chart.x.unit))
    chart.dot(here, settings.result.real_deaths, "reality")
    for (entry, name, curve, reading), chances in zip(lines, curves, strict=True):
        yours = entry == settings.entry
        dash = "7px,4px" if curve.fate == Fate.DOWN else None
        chart.game(entry, x, chances, yours=yours, name=name, steps="hv", dash=dash, reading=percent(reading))
        if yours:
            chart.dot(here, reading, entry.game.colour)


def _finding(settings: FallingSettings) -> str:
    """Where the game's curve passes one half, beside where reality's does."""
    real_m = reality.height_that_kills(0.5, settings.surface, settings.age)
    in_life = f"half die from {settings.length(real_m, 0)}" if real_m else "fewer than half die"
    if (entry := settings.entry) is None:
        return f"In reality, {in_life}"
    if settings.is_average:
        half_m = height_for(entry.rule, settings.your_fall, 0.5)
        in_game = (
            "never kills half"
            if half_m is None
            else f"kills half or more from {height_text(settings, half_m)}"
        )
        return f"{entry.name} {in_game}. In reality, {in_life}"
    who, half_m = (
        "somebody" if settings.is_party else settings.subject,
        safe_pit(entry.rule, settings.falls, 0.5, 1).drops,
    )
    drops = (
        "is never likely to drop"
        if half_m is None
        else f"probably drops from {height_text(settings, half_m)}"
    )
    return f"{capital(who)} {drops}. In reality, {in_life}"


def _label_your_game(chart: Chart, settings: FallingSettings) -> None:
    """Where its curve passes a chance, on the side away from reality's if the name fits there on a phone."""
    if (entry := settings.entry) is None or not settings.is_average:
        return
    game_m = height_for(entry.rule, settings.your_fall, _GAME_LABELLED_AT)
    if game_m is None or game_m > settings.top_m:
        return
    real_m = reality.height_that_kills(_GAME_LABELLED_AT, settings.surface, settings.age) or settings.top_m
    is_deadlier = game_m < real_m
    room = (game_m if is_deadlier else settings.top_m - game_m) / settings.top_m
    if len(entry.name) <= room * _LETTERS_ACROSS:
        side: Side = "left" if is_deadlier else "right"
        chart.label(settings.shown(game_m), _GAME_LABELLED_AT, entry.name, entry.game.colour, side=side)


def height_chart(settings: FallingSettings) -> Chart:
    height = Axis("Height of the fall", settings.unit, (0, settings.shown(settings.top_m)))
    soonest, latest = reality.figures().half_die_range_m
    source = (
        f"each game's rules. Reality is a model after {_STUDIES}; in its band, half of adults die at "
        f"{number(settings.shown(soonest), 0)} to {settings.length(latest, 0)} on hard ground."
    )
    chart = Chart(_finding(settings), height, _chance_axis(settings), source)
    _draw_deaths(chart, settings, settings.shown)
    if (
        labelled_m := reality.height_that_kills(_LABELLED_AT, settings.surface, settings.age)
    ) and labelled_m < 0.8 * settings.top_m:
        chart.label(settings.shown(labelled_m), _LABELLED_AT, "Reality", "reality")
    _label_your_game(chart, settings)
    # The studies are of adults on the ground, and say nothing of the other cases.
    if (settings.surface, settings.age) == ("hard", "adult"):
        studies = reality.figures().studies
        x = settings.shown(np.array([study.height_m for study in studies]))
        ends = settings.shown(np.array([study.range_m or (study.height_m,) * 2 for study in studies]))
        bars = {"array": (ends[:, 1] - x).tolist(), "color": "@muted/60", "thickness": 1, "width": 0}
        texts = [f"{study.name}: {study.about}" for study in studies]
        chart.points("Studies", x, [study.dead for study in studies], texts=texts, error_x=bars)
    return chart


def speed_chart(settings: FallingSettings) -> Chart:
    def to_x(heights_m: FloatArray) -> FloatArray:
        return ROAD_SPEED.from_si(reality.speed_of(heights_m), settings.units)

    top_m_s = float(reality.speed_of(settings.top_m))
    speed = Axis(
        "Impact speed",
        ROAD_SPEED.unit(settings.units),
        (0, ROAD_SPEED.from_si(top_m_s, settings.units)),
        decimals=0,
    )
    source = f"each game's rules; a model after {_STUDIES}; Tefft 2013; Rosén and Sander 2009."
    here_m = np.array([settings.height_m])
    here = amount(float(to_x(here_m)[0]), speed.unit, 0)
    by_car = float(reality.pedestrian_death_chance(reality.speed_of(here_m))[0])
    title = (
        f"At {here}, a real fall kills {percent(settings.result.real_deaths)}, "
        f"and in one study a car kills {percent(by_car)}"
    )
    chart = Chart(title, speed, _chance_axis(settings), source)
    _draw_deaths(chart, settings, to_x)
    speeds_m_s = reality.speed_of(np.union1d(_grid_m(settings), np.linspace(0, 1, 5)))
    fitted = reality.pedestrian_death_chance(speeds_m_s)
    chart.line(
        "Pedestrians (Rosén and Sander)",
        ROAD_SPEED.from_si(speeds_m_s, settings.units),
        fitted,
        "ink",
        dash="solid",
        tag="reported",
    )
    seen = reality.figures().pedestrians
    marker = {"symbol": "diamond", "size": 9, "color": "@ink"}
    seen_at = convert(np.array(seen.tefft_km_h), "km/h", speed.unit)
    dotted = {"color": "@ink", "width": 1, "dash": "2px,2px"}
    chart.add(
        "Pedestrians (Tefft)", seen_at, seen.tefft_dead, mode="lines+markers", marker=marker, line=dotted
    )
    chart.key("Pedestrians (Tefft)", "ink", "diamond", tag="measured")
    return chart


def damage_chart(settings: FallingSettings, rule: FallingRule) -> Chart:
    fall = rule, settings.height_m, settings.your_fall
    amounts, joint_chances = fates.damage_by_fate(*fall)
    mean = fates.damage(*fall).mean
    by_fate = dict(zip(FATE_COLOURS, joint_chances, strict=True))
    deadly = amounts[by_fate["Dead"] > 0]
    kills = f"as little as {number(deadly[0])} can kill" if deadly.size else "no roll kills"
    title = f"The damage from {settings.height_text} averages {number(mean)}, and {kills}"
    chart = Chart(title, Axis("Damage"), Axis("Chance", percent=True), f"{rule.source.book}.", height=300)
    chart.layout = {"barmode": "stack", "bargap": 0.1}
    if len(amounts) < 8:
        chart.layout["xaxis"] = {"tickvals": amounts.tolist(), "range": [amounts[0] - 3, amounts[-1] + 3]}
    for name, chances in by_fate.items():
        if chances.any():
            chart.bars(name, amounts, chances, FATE_COLOURS[name])
    chart.mark(x=mean, label=f"average {chart.x.text(mean)}")
    return chart


def physics_chart(settings: FallingSettings) -> Chart:
    units, terminal_m_s = settings.units, settings.impact.terminal_m_s
    top_m = max(settings.top_m, float(physics.height_for_speed(0.99 * terminal_m_s, terminal_m_s)))
    heights_m = top_m * np.linspace(0, 1, 101) ** 2
    x, terminal = settings.shown(heights_m), ROAD_SPEED.from_si(terminal_m_s, units)
    chart = Chart(
        "Air stops a long fall from getting faster",
        Axis("Height of the fall", settings.unit, (0, settings.shown(top_m))),
        Axis("Impact speed", ROAD_SPEED.unit(units), (0, 1.25 * terminal), decimals=0),
        "quadratic drag, with figures from McIlveen 2002 and OpenStax College Physics.",
        height=320,
    )
    chart.line(
        "In air",
        x,
        ROAD_SPEED.from_si(physics.impact_speed(heights_m, terminal_m_s), units),
        weight="reality",
    )
    chart.line(
        "In a vacuum", x, ROAD_SPEED.from_si(physics.vacuum_speed(heights_m), units), "muted", dash="6px,3px"
    )
    chart.mark(y=terminal, label="terminal speed")
    chart.dot(settings.height, ROAD_SPEED.from_si(settings.impact.speed_m_s, units), "accent")
    return chart
