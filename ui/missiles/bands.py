"""Each game's range bands, against a real weapon's range."""

import math
from dataclasses import replace

import numpy as np

from core.missiles import comparison
from core.missiles.reality import reality
from core.missiles.rulings import Attack, RangeBand
from core.missiles.scene import Scene
from core.rules.games import GameRule
from core.rules.missiles import MissileRule
from ui.kit import blocks
from ui.kit.charts import Axis, Chart, plotly_text
from ui.kit.tables import Cell, Table
from ui.kit.text import number, percent, signed
from ui.missiles.settings import MissileSettings, at_any_distance
from ui.missiles.words import band_reach, band_text

_USUAL_CEILING = {"metric": 3, "imperial": 10}
_WIDEST_IN_REAL_RANGES = 2.5
_RULES = "Each game's rules, and our model of the real weapon."


def _level(settings: MissileSettings, *, indoors: bool) -> Scene:
    """A level floor between the two heights; indoors, under the chosen ceiling or else a usual one."""
    ceiling = settings.heights.ceiling_m
    if math.isinf(ceiling):
        ceiling = settings.metres(_USUAL_CEILING[settings.units])
    return replace(settings.heights, elevation_m=0.0, ceiling_m=ceiling if indoors else math.inf)


@at_any_distance
def bands_chart(settings: MissileSettings, *, indoors: bool) -> Chart:
    weapon, projectile = comparison.compared_weapon(settings.armament)
    outdoors = sorted(settings.shooter.armed_with(weapon), key=lambda pair: pair[1].longest_m)
    scene, shown = _level(settings, indoors=indoors), settings.shown
    armed = [(entry, replace(attack, headroom_m=scene.headroom_m)) for entry, attack in outdoors]
    real = comparison.real_range(projectile, scene)
    where = f"Under a {settings.length(scene.ceiling_m)} ceiling" if indoors else "Outdoors"
    carries = f"carries {settings.at_most(real, 0)}" if real else "has no shot from this height"
    over = sum(attack.longest_m > real for _, attack in armed)
    allow = f"{over or 'none'} of {len(armed)} games {'allows' if over == 1 else 'allow'}"
    open_sky = comparison.real_range(projectile, _level(settings, indoors=False))
    widest = max(real, open_sky, *(attack.longest_m for _, attack in outdoors))
    # A game whose last band has no end would squeeze all the others.
    widest = min(widest, _WIDEST_IN_REAL_RANGES * open_sky or widest)
    rows = {
        row: f"{entry.name} *" if entry.rule.source.tag else entry.name
        for row, (entry, _) in enumerate(armed)
    }
    starred = any(entry.rule.source.tag for entry, _ in armed)
    chart = Chart(
        f"{where}, a real {projectile.name.lower()} {carries}; {allow} {'more' if real else 'one'}",
        Axis("Distance", settings.unit, (0, 1.04 * shown(widest))),
        Axis(
            f"{reality().weapons[weapon].name}: range bands",
            range=(-0.6, len(armed) + 0.6),
            ticks=rows | {len(armed): "Reality"},
        ),
        f"{_RULES} A star marks a rule that is partly unverified." if starred else _RULES,
        height=110 + 30 * len(armed),
        layout={
            "barmode": "overlay",
            "hovermode": "closest",
            "yaxis": {"showgrid": False},
            "xaxis": {"showgrid": True},
            "uniformtext": {"minsize": 11, "mode": "hide"},
        },
    )
    bar = {"type": "bar", "orientation": "h", "width": 0.72, "showlegend": False}
    chart.add(
        "Reality",
        [shown(real)],
        [len(armed)],
        texts=[settings.at_most(real, 0)],
        marker={"color": "@reality"},
        **bar,
    )
    for row, (entry, attack) in enumerate(armed):
        _add_bands(chart, settings, entry, attack, row, bar)
    chart.shapes.append(
        {
            "type": "line",
            "x0": shown(real),
            "x1": shown(real),
            "yref": "paper",
            "y0": 0,
            "y1": 1,
            "line": {"color": "@reality", "width": 2},
        }
    )
    chart.key("The real range", "reality", "line", reading=settings.at_most(real, 0), width=3, dash="solid")
    chart.key("A band and its modifier; fainter hits less often", "muted/45")
    if indoors:
        limits = comparison.ballistic_ranges(
            tuple(attack.longest_m for _, attack in outdoors), projectile, scene
        )
        name = "What the ceiling leaves of the game's own outdoor range"
        marker = {"symbol": "diamond", "size": 9, "color": "@ink", "line": {"color": "@paper", "width": 1}}
        chart.add(
            name,
            shown(limits),
            np.arange(len(armed)) + 0.25,
            texts=[settings.at_most(each, 0) for each in limits],
            mode="markers",
            marker=marker,
        )
        chart.key(name, "ink", "diamond")
    return chart


def _band_label(band: RangeBand, by_modifier: bool) -> str:
    return signed(band.modifier) if by_modifier else band.name.split(",")[0].removesuffix(" range")


def _add_bands(
    chart: Chart,
    settings: MissileSettings,
    entry: GameRule[MissileRule],
    attack: Attack,
    row: int,
    bar: dict[str, object],
) -> None:
    bands = attack.bands
    by_modifier = any(band.modifier for band in attack.all_bands)
    starts, ends = (
        settings.shown(np.array([getattr(band, end) for band in bands])) for end in ("start_m", "end_m")
    )
    chart.add(
        entry.name,
        ends - starts,
        [row] * len(bands),
        texts=[
            f"{band_reach(entry.rule)} {settings.at_most(band.end_m, 0)}: {band_text(band)} ({percent(band.chance)})"
            for band in bands
        ],
        base=starts.tolist(),
        text=[plotly_text(_band_label(band, by_modifier)) for band in bands],
        textposition="inside",
        insidetextanchor="middle",
        textangle=0,
        textfont={"color": "@ink", "size": 11},
        marker={
            "color": [f"@{entry.game.colour}/{14 + round(50 * band.chance)}" for band in bands],
            "line": {"color": "@paper", "width": 1.5},
        },
        **bar,
    )


@at_any_distance
def ranges_table(settings: MissileSettings) -> Table:
    weapon, projectile = comparison.compared_weapon(settings.armament)
    armed = settings.shooter.armed_with(weapon)
    outside, inside = (
        comparison.real_range(projectile, _level(settings, indoors=each)) for each in (False, True)
    )
    headroom = _level(settings, indoors=True).headroom_m

    def cells(metres: float, real: float) -> list[Cell]:
        share = Cell(f"{number(metres / real, 2, pad=True)}×", metres / real) if real else Cell("–")
        return [Cell(number(settings.shown_at_most(metres), 2), settings.shown(metres)), share]

    rows: list[list[str | Cell]] = [
        [
            blocks.game_name(entry),
            *cells(attack.longest_m, outside),
            *cells(replace(attack, headroom_m=headroom).longest_m, inside),
        ]
        for entry, attack in armed
    ]
    return Table(
        f"{reality().weapons[weapon].name}: each game's longest range",
        ["Game", f"Outdoors ({settings.unit})", "Of real", f"Indoors ({settings.unit})", "Of real indoors"],
        [*rows, [blocks.swatch("reality") + "Reality", *cells(outside, outside), *cells(inside, inside)]],
        highlight=next((row for row, (entry, _) in enumerate(armed) if entry == settings.entry), None),
    )
