"""The main chart: a bar for real people and one for each game's, from the weaker to the abler."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.capacity.amounts import amounts
from core.rules.games import GameRule
from ui.capacity.settings import CapacitySettings
from ui.capacity.words import character_name
from ui.kit.charts import Axis, Chart, plotly_text
from ui.kit.editor import FitSettings
from ui.kit.panel import clipped
from ui.kit.shapes import path_shape
from ui.kit.text import capital

_ENDS_AND_MIDDLE = np.array([0.05, 0.5, 0.95])
_ROW_HEIGHT, _AXIS_HEIGHT = 42, 74
_FARTHEST = 4  # a game's bar runs off the chart at this many times the end of the real one
_RECORD_IN_SIGHT = 1.8
_AXIS_GROWTH = 1.5  # to hold your character, in steps so that the axis stands still for most of a drag


@dataclass(frozen=True)
class Row:
    """In SI units. `luck` runs from the low end on a bad roll to the high end on a good one."""

    name: str
    colour: str
    low: float
    middle: float
    high: float
    reading: str
    luck: tuple[float, float] | None = None
    tags: tuple[str, ...] = ()


def _real_rows(settings: CapacitySettings) -> list[Row]:
    if settings.real is None:
        return []
    low, middle, high = settings.real.quantile(_ENDS_AND_MIDDLE).tolist()
    name, reading = f"Real {settings.real_name}", settings.real_text(middle)
    return [Row(name, "reality", low, middle, high, reading, tags=(settings.real_tag,))]


def _game_row(settings: CapacitySettings, entry: GameRule[Any]) -> Row:
    people, roll = settings.population(entry), settings.own_roll(entry)
    each, at = people.amounts, people.index_at(_ENDS_AND_MIDDLE)
    # A visitor's own roll for scores moves the middle away from the rule's average person.
    middle = float(each.typical[at[1]]) if roll else people.average
    return Row(
        f"{entry.name}, on {roll}" if roll else entry.name,
        entry.game.colour,
        float(each.typical[at].min()),
        middle,
        float(each.typical[at].max()),
        settings.limit_text(middle),
        (float(each.low[at].min()), float(each.high[at].max())) if each.rolled else None,
        (*settings.caveats(entry), entry.rule.source.tag),
    )


def _member_rows(settings: CapacitySettings, entry: GameRule[Any]) -> list[Row]:
    rows = []
    for name, traits in settings.members.items():
        own = amounts(entry.rule, traits, settings.formula(entry.rule))
        typical, luck = float(own.typical), (float(own.low), float(own.high)) if own.rolled else None
        rows.append(Row(name, "ink", typical, typical, typical, settings.limit_text(typical), luck))
    return rows


def _title(settings: CapacitySettings, real: list[Row], games: list[Row]) -> str:
    wording = settings.wording
    said = [f"{row.reading} in {row.name}" for row in games[:1]]
    said += [f"{row.reading} in real life" for row in real]
    who = f"{capital(wording.manner)}, the" if wording.manner else "The"
    return f"{who} average person {wording.verb} {', and '.join(said)}" if said else wording.amount


def _label(text: str, place: float, colour: str, *, right: bool = False) -> dict[str, Any]:
    return {
        "text": text,
        "xref": "paper",
        "x": int(right),
        "xanchor": "right" if right else "left",
        "y": place,
        "yanchor": "middle" if right else "bottom",
        "yshift": 0 if right else 7,
        "showarrow": False,
        "borderpad": 0,
        "bgcolor": "@paper/70",
        "font": {"color": f"@{colour}", "size": 12 if right else 13},
    }


def _draw_row(chart: Chart, settings: CapacitySettings, row: Row, place: int) -> None:
    def stroke(ends: tuple[float, float], colour: str, width: float) -> None:
        points = [(settings.shown(end), place) for end in ends]
        chart.shapes.append(
            path_shape([points], line={"color": f"@{colour}", "width": width}, layer="between")
        )

    guide = {"type": "line", "line": {"color": "@grid", "width": 1}, "layer": "below", "xref": "paper"}
    chart.shapes.append(guide | {"x0": 0, "x1": 1, "y0": place, "y1": place})
    if row.luck:
        stroke(row.luck, row.colour, 1.5)
    stroke((row.low, row.high), f"{row.colour}/45", 12)
    points = {"Low end": row.low, "Average": row.middle, "High end": row.high}
    chart.add(
        row.name,
        settings.shown(np.array(list(points.values()))),
        [place] * 3,
        texts=[f"{name}: {settings.real_text(value)}" for name, value in points.items()],
        mode="markers",
        marker={"size": 12, "opacity": [0, 1, 0], "color": f"@{row.colour}"},
    )
    tags = ", ".join(filter(None, row.tags))
    name = f"{plotly_text(clipped(row.name, 32))}: <b>{plotly_text(row.reading)}</b>"
    small = f' <span style="font-size:11px">({plotly_text(tags)})</span>' if tags else ""
    chart.annotations.append(_label(name + small, place, row.colour))


def _draw_record(chart: Chart, settings: CapacitySettings, top: float, place: float) -> None:
    if settings.record is None:
        return
    name, record = settings.record
    text = plotly_text(f"{name}: {settings.real_text(record)}")
    if record <= top:
        x, line = settings.shown(record), {"color": "@ink", "width": 1.5}
        chart.shapes.append(
            {"type": "line", "line": line, "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
        )
        beside = {"xref": "x", "x": x, "xshift": -4, "xanchor": "right" if record > top / 2 else "left"}
        chart.annotations.append(_label(text, place, "muted", right=True) | beside)
    else:
        chart.annotations.append(_label(f"{text} →", place, "muted", right=True))


def spread_chart(settings: CapacitySettings, target: Row | None = None) -> Chart:
    """`target` is a further row under reality's, for a house rule's fit."""
    entry = settings.entry if settings.entry and settings.formula(settings.entry.rule) else None
    charted = [each for each in settings.on_chart(settings.rule_type) if settings.formula(each.rule)]
    real, games = _real_rows(settings), [_game_row(settings, each) for each in charted]
    party = _member_rows(settings, entry) if entry and settings.is_party else []
    rows = [*real, *filter(None, [target]), *party, *games]

    record = settings.record[1] if settings.record else 0
    ends = [row.luck[1] if row.luck else row.high for row in rows]
    top = min(max(ends, default=record), _FARTHEST * (real[0].high if real else record))
    top = max(top, record) if record <= _RECORD_IN_SIGHT * top or not real else top
    own = None
    if entry and not settings.is_party:
        own = float(amounts(entry.rule, settings.traits, settings.formula(entry.rule)).typical)
    top = 1.05 * max([top, *(row.middle for row in party)])
    while top and top < 1.05 * (own or 0):
        top *= _AXIS_GROWTH

    chart = Chart(
        _title(settings, real, games),
        Axis(settings.wording.amount, settings.unit, (-settings.shown(top) / 50, settings.shown(top))),
        Axis("", range=(len(rows) - 0.1, -0.8)),
        f"each game's rules. {settings.real_source}",
        height=_AXIS_HEIGHT + round(_ROW_HEIGHT * (len(rows) + 0.4)),
        layout={
            "hovermode": "closest",
            "yaxis": {"visible": False},
            "margin": {"l": 4, "r": 14, "t": 22, "b": 46},
        },
    )
    for row in real:
        band = {
            "x0": settings.shown(row.low),
            "x1": settings.shown(row.high),
            "yref": "paper",
            "y0": 0,
            "y1": 1,
        }
        chart.shapes.append(
            band | {"type": "rect", "fillcolor": "@reality/10", "line": {"width": 0}, "layer": "below"}
        )
    for place, row in enumerate(rows):
        _draw_row(chart, settings, row, place)
    _draw_record(chart, settings, top, len(rows) - 0.4)
    chart.key("The average person", "reality", "disc")
    chart.key("Nine people in ten", "reality/45")
    if any(row.luck for row in rows):
        chart.key("With a bad roll or a good one", "reality", "line", width=1.5)
    if entry and own is not None:
        who = settings.character_name or character_name(
            entry.rule, {entry.rule.score_name: settings.traits[entry.rule.score_name]}
        )
        chart.mark(x=settings.shown(own), label=f"{clipped(who)}: {settings.limit_text(own)}")
    return chart


def fit_chart(settings: CapacitySettings, fit: FitSettings) -> Chart:
    """For House rules, with the fit's target unless that is reality."""
    if fit.world == "real" or settings.real is None:
        return spread_chart(settings)
    low, middle, high = (fit.heroism * settings.real.quantile(_ENDS_AND_MIDDLE)).tolist()
    return spread_chart(
        settings, Row(f"Your {fit.world} target", "ink", low, middle, high, settings.real_text(middle))
    )
