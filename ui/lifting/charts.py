"""The Lifting page's charts."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.arrays import FloatArray
from core.capacity.amounts import Attempt
from core.lifting import reality
from core.lifting.lifts import lifts
from core.rules.games import GameRule
from core.rules.lifting import LiftingRule
from ui.capacity.odds import amounts_up_to, draw_real_share
from ui.capacity.words import character_name, span_text
from ui.kit.charts import Axis, Chart, chance_axis, plotly_text
from ui.kit.numbers import Number
from ui.kit.panel import clipped
from ui.kit.text import listed, number, percent, rounded_down
from ui.lifting.settings import OVERHEAD, LiftingSettings

# Whole percentiles, and finer ones where the real curve turns sharply.
_SHARES = np.union1d(np.arange(1, 100) / 100, [0.001, 0.005, 0.985, 0.993, 0.995, 0.997, 0.999])
_OVERHEAD_MARKS = np.arange(0.05, 1, 0.1)
_MOST_LABELS = 6
_LIGHTEST_KG = 12.0
_LOG_TICKS = (20, 30, 50, 100, 200, 300, 500, 1000)
_SEX_STYLES = {"men": ("teal", "solid"), "women": ("purple", "6px,3px")}


def _percentile_axis(title: str) -> Axis:
    return Axis(title, range=(0, 100), ticks={tick: str(tick) for tick in range(0, 101, 25)})


def _percentile_hover() -> dict[str, Any]:
    return {"xaxis": {"unifiedhovertitle": {"text": "Percentile %{x:.1~f}"}}}


def _name(entry: GameRule[LiftingRule]) -> str:
    name = f"{entry.name} {OVERHEAD}" if entry.rule.overhead_only else entry.name
    return f"{name}, unofficial" if entry.rule.unofficial else name


def _draw_game(
    chart: Chart, settings: LiftingSettings, entry: GameRule[LiftingRule], shares: FloatArray
) -> None:
    people, colour, yours = settings.population(entry), entry.game.colour, entry == settings.entry
    lift, at = people.amounts, people.index_at(shares)

    def heights(kg: FloatArray) -> FloatArray:
        """A log scale has no place for 0, so a lift of nothing runs off the foot of the chart."""
        return np.maximum(settings.shown(kg), 1e-3 if chart.y.log else 0)

    readings = {
        index: f"{character_name(entry.rule, {'strength': entry.rule.score_range[index]})}, "
        + settings.limit_text(lift.typical[index])
        + (f" ({span_text(settings, lift.low[index], lift.high[index])})" if lift.rolled else "")
        for index in set(at.tolist())
    }
    roll = settings.own_roll(entry)
    chart.game(
        entry,
        100 * shares,
        heights(lift.typical[at]),
        yours=yours,
        name=f"{_name(entry)}, on {roll}" if roll else _name(entry),
        steps="hv",
        dash="1px,3px" if entry.rule.overhead_only else None,
        texts=[readings[index] for index in at.tolist()],
    )
    if lift.rolled:
        chart.band(
            f"{entry.name}, 9 rolls in 10",
            100 * shares,
            heights(lift.low[at]),
            heights(lift.high[at]),
            colour,
            steps="hv",
        )
    if entry.rule.overhead_only:
        pressed = heights(lift.typical[people.index_at(_OVERHEAD_MARKS)])
        marker = {"symbol": "triangle-up", "size": 9, "color": f"@{colour}"}
        chart.add("", 100 * _OVERHEAD_MARKS, pressed, mode="markers", marker=marker, hoverinfo="skip")


def _mark_party(chart: Chart, settings: LiftingSettings, entry: GameRule[LiftingRule]) -> None:
    """Each member on their game's curve. Those at the same place share a dot."""
    names: dict[tuple[float, float], list[str]] = {}
    for name, traits in settings.members.items():
        place = 50 * sum(settings.population(entry).span(traits["strength"]))
        names.setdefault((place, float(lifts(entry.rule, traits).typical)), []).append(name)
    chart.points(
        "Your party",
        [place for place, _ in names],
        [settings.shown(kg) for _, kg in names],
        entry.game.colour,
        texts=[f"{listed(each)}: {settings.limit_text(kg)}" for (_, kg), each in names.items()],
        mode="markers+text" if len(names) <= _MOST_LABELS else "markers",
        text=[plotly_text(clipped(", ".join(each), 16)) for each in names.values()],
        textposition=["top left" if place > 15 else "top right" for place, _ in names],
        textfont={"color": "@ink", "size": 12},
    )


def _mark_character(chart: Chart, settings: LiftingSettings) -> None:
    """Your character on their game's curve, joined to the real people who lift the same."""
    entry, ruling = settings.entry, settings.result.ruling
    if entry is None or ruling is None:
        return
    if settings.is_party:
        _mark_party(chart, settings, entry)
        return
    height = settings.shown(ruling.typical_kg)
    if not chart.y.range or not chart.y.range[0] <= height <= chart.y.range[1]:
        return
    in_game = 50 * sum(settings.population(entry).span(settings.traits["strength"]))
    in_life = 100 * ruling.outlifted
    line = {"color": "@ink", "width": 1, "dash": "3px,3px"}
    chart.shapes.append(
        {"type": "line", "line": line, "x0": in_game, "x1": in_life, "y0": height, "y1": height}
    )
    chart.dot(in_life, height, "reality")
    chart.dot(in_game, height, entry.game.colour)
    chart.annotations.append(
        {
            "text": f"<b>{settings.limit_text(ruling.typical_kg)}</b>",
            "x": in_game,
            "y": np.log10(height) if chart.y.log else height,
            "xanchor": "right" if in_game > 15 else "left",
            "yanchor": "bottom",
            "yshift": 5,
            "showarrow": False,
            "bgcolor": "@paper/75",
            "font": {"color": f"@{entry.game.colour}"},
        }
    )


def percentile_chart(settings: LiftingSettings) -> Chart:
    real, records = settings.real, reality.figures().records
    top = settings.shown(1.15 * max(record.kg for record in records.values()))
    weights = Axis("Heaviest lift", settings.unit, (0, top), decimals=0)
    if not settings.linear:
        ends, ticks = (settings.shown(_LIGHTEST_KG), top), {float(tick): number(tick) for tick in _LOG_TICKS}
        weights = replace(weights, title="Heaviest lift, on a log scale", range=ends, log=True, ticks=ticks)
    weak, strong = real.quantile(np.array([0.05, 0.95]))
    chart = Chart(
        f"Among real {settings.real_name}, the strongest 5% lift over {number(rounded_down(strong / weak))} times "
        "as much as the weakest 5%",
        _percentile_axis("Place in a line of 100 people, weakest first"),
        weights,
        f"each game's rules. {settings.real_source}",
        height=440,
        layout=_percentile_hover(),
    )
    name = "Reality, as of 2011" if real.era == "2011" and not real.compete else "Reality"
    games = settings.on_chart(LiftingRule)
    # All curves share their x values, so that hovering reads every curve at once.
    shares = np.unique(np.concatenate([_SHARES, *(settings.population(entry).edges for entry in games)]))
    inner = shares[(shares >= _SHARES[0]) & (shares <= _SHARES[-1])]
    chart.line(
        name, 100 * inner, settings.shown(real.quantile(inner)), weight="reality", tag=settings.real_tag
    )
    if real.era == "today" and not real.compete:
        low, high = (settings.shown(people.quantile(inner)) for people in reality.by_survey(real.who))
        chart.band("Likely range", 100 * inner, low, high)
    for entry in games:
        _draw_game(chart, settings, entry, shares)
    for sex in real.sexes:
        record = records[sex]
        label = f"{sex.capitalize()}'s record, {record.year}: {settings.real_text(record.kg)}"
        chart.mark(y=settings.shown(record.kg), label=label)
    _mark_character(chart, settings)
    return chart


def odds_chart(settings: LiftingSettings, entry: GameRule[LiftingRule], attempt: Attempt) -> Chart:
    slider = settings.controls["weight"]
    assert isinstance(slider, Number)
    likely_top = settings.shown(float(lifts(entry.rule, settings.traits).high))
    top = slider.span(max(settings.weight, 1.1 * likely_top))[1]
    kg = amounts_up_to(top / settings.shown(1.0), attempt)
    chart = Chart(
        f"{character_name(entry.rule, settings.traits)} lifts up to {settings.attempt_text(attempt)}"
        + (" at least half the time" if attempt.rolled else " every time, and never more"),
        Axis("Weight", settings.unit, (0, top)),
        chance_axis("Chance of lifting it"),
        f"{entry.rule.source.book}.",
        height=320,
    )
    if not entry.rule.overhead_only:
        draw_real_share(chart, settings, kg, settings.weight_kg)
    chance = attempt.chance(settings.weight_kg)
    chart.game(
        entry,
        settings.shown(kg),
        attempt.chances(kg),
        yours=True,
        name=f"{_name(entry)}, {character_name(entry.rule, settings.traits)}",
        steps="vh",
        reading=percent(chance),
    )
    chart.mark(x=settings.weight, label=settings.weight_text(attempt))
    chart.dot(settings.weight, chance, entry.game.colour)
    return chart


def body_chart(settings: LiftingSettings) -> Chart:
    era, measured = settings.era, reality.figures().bodies
    source = (
        "NHANES 2017–20, and a log-normal fit" if era == "today" else "SimAntics for men; our fit for women"
    )
    medians = {sex: settings.real_text(float(reality.body_kg(era, sex, 0.5))) for sex in reality.SEXES}
    chart = Chart(
        f"In the model, the average man weighs {medians['men']} and the average woman {medians['women']}",
        _percentile_axis("Percentile, from lightest to heaviest"),
        Axis("Body weight", settings.unit, (0, settings.shown(175.0)), decimals=0),
        f"{source}.",
        height=320,
        layout=_percentile_hover(),
    )
    shares = _SHARES[(_SHARES >= 0.005) & (_SHARES <= 0.995)]
    for sex in reality.SEXES:
        colour, dash = _SEX_STYLES[sex]
        bodies = settings.shown(reality.body_kg(era, sex, shares))
        chart.line(sex.capitalize(), 100 * shares, bodies, colour, "yours", dash=dash, tag="model")
        if era == "today":
            seen = settings.shown(np.array(measured.kg[sex]))
            chart.points(f"{sex.capitalize()}, measured", measured.percentiles, seen, colour)
    return chart
