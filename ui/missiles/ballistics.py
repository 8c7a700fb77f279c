"""The charts and the table of pure physics: ceilings, elevation, and families of arcs."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.missiles import figures, reach
from core.missiles.arcs import Arc
from core.missiles.envelope import greatest_range
from core.missiles.launchers import open_sky
from core.missiles.scene import Scene
from core.missiles.shortcuts import farthest_by_rule
from core.units import LENGTH
from ui.kit.charts import Axis, Chart
from ui.kit.tables import Cell, Table
from ui.kit.text import amount, number
from ui.missiles.drawing import PHYSICS, SideView, Window, stepped
from ui.missiles.settings import MissileSettings, at_any_distance
from ui.missiles.words import degrees, speed_text

_AFTER_NUTTALL = f"{PHYSICS} The figure follows Joe Nuttall's Explore: Beneath & Beyond."
_TABLE_RANGES = {
    "metric": (6, 10, 15, 20, 25, 35, 50, 75, 100, 150, 200, 300),
    "imperial": (20, 30, 40, 60, 80, 120, 160, 240, 320, 480, 640, 960),
}
_TABLE_CEILINGS = {"metric": (2.5, 3, 4, 6, 9, 12, 24), "imperial": (8, 10, 15, 20, 30, 40, 80)}


def _exact_name(settings: MissileSettings) -> str:
    return "Exact, with drag" if settings.drag else "Exact"


@at_any_distance
def ceiling_chart(settings: MissileSettings) -> Chart | None:
    scene, shown = settings.heights, settings.shown
    curves = figures.ceiling_curves(settings.launcher, scene)
    if not np.any(curves.exact_m > 0):
        return None
    chart = Chart(
        f"A ceiling costs range only below {settings.at_least(curves.enough_m, 0)}",
        Axis("Height of the ceiling", settings.unit, (0, shown(curves.ceiling_m[-1]))),
        Axis("Greatest range", settings.unit),
        _AFTER_NUTTALL,
        layout={"yaxis": {"rangemode": "tozero"}},
    )
    x, here = shown(curves.ceiling_m), greatest_range(settings.launcher, scene)
    marked = scene.ceiling_m <= float(curves.ceiling_m[-1]) and here is not None
    chart.line(
        _exact_name(settings),
        x,
        shown(curves.exact_m),
        weight="reality",
        reading=settings.at_most(here or 0) if marked else "",
    )
    chart.line("Without air, from floor to floor", x, shown(curves.ellipse_m), "blue")
    if scene.launch_height_m:
        chart.line("Without air, from the hand's height", x, shown(curves.lowered_m), "orange")
    if marked:
        chart.mark(x=settings.ceiling, label=settings.length(scene.ceiling_m))
        chart.dot(settings.ceiling, shown(here), "reality")
    return chart


@at_any_distance
def ceiling_table(settings: MissileSettings) -> Table:
    ranges, ceilings = _TABLE_RANGES[settings.units], _TABLE_CEILINGS[settings.units]
    ranges_m, ceilings_m = (
        LENGTH.to_si(np.array(each, float), settings.units) for each in (ranges, ceilings)
    )
    standard = settings.conditions.standard.air(settings.projectile)
    left = settings.shown(
        figures.ceiling_table(ranges_m, ceilings_m, standard, settings.launcher.air, settings.heights)
    )

    def cell(here: float, full: float) -> Cell:
        if math.isnan(here):
            return Cell("–")
        return Cell(number(settings.shown_at_most(settings.metres(here)), 2), here, max(1 - here / full, 0))

    return Table(
        f"Range left under a ceiling, from a launch height of {settings.length(settings.heights.launch_height_m)}",
        [f"Maximum range ({settings.unit})", *(amount(ceiling, settings.unit) for ceiling in ceilings)],
        [
            [Cell(number(full), full), *(cell(here, full) for here in row)]
            for full, row in zip(ranges, left.tolist(), strict=True)
        ],
        highlight=int(np.abs(np.log(ranges_m / settings.range_m)).argmin()),
    )


@at_any_distance
def elevation_chart(settings: MissileSettings) -> Chart:
    scene, shown, (entry, attack) = settings.heights, settings.shown, settings.shortcuts
    curves = figures.elevation_curves(settings.launcher, scene)
    here, x = reach.ahead(open_sky(settings.launcher, scene.rise_m).distance_m), shown(curves.rise_m)
    chart = Chart(
        f"Height adds range: from {settings.at_least(-curves.rise_m[0], 0)} up, "
        f"it reaches {settings.at_most(curves.exact_m[0], 0)}",
        Axis("Target's height above the launch", settings.unit),
        Axis("Greatest distance across", settings.unit),
        _AFTER_NUTTALL,
        layout={"yaxis": {"rangemode": "tozero"}},
    )
    chart.line(
        _exact_name(settings),
        x,
        shown(curves.exact_m),
        weight="reality",
        reading="" if here is None else settings.at_most(here),
    )
    if settings.drag:
        chart.line("The same range without drag", x, shown(curves.vacuum_m), "blue", dash="dash")
    chart.line(
        f"{entry.name}'s range check",
        x,
        shown(farthest_by_rule(attack, -curves.rise_m)),
        entry.game.colour,
        "yours",
        tag=entry.rule.source.tag,
    )
    chart.mark(x=shown(scene.rise_m), label="Your target")
    if here is not None:
        chart.dot(shown(scene.rise_m), shown(here), "reality")
    return chart


def _arcs_view(settings: MissileSettings, title: str, window: Window) -> SideView:
    """A side view over the lower floor, with the ceiling as a line to compare the arcs with."""
    scene = settings.heights
    roof = scene.ceiling_m - scene.bottom_m
    if roof < 2 * window.top:
        window = replace(window, top=max(window.top, roof))
    view = SideView(
        settings, title, window, "Height above the lower floor" if scene.elevation_m else "Height"
    )
    view.chart.source = _AFTER_NUTTALL
    view.ground(Scene(0.0))
    if roof <= window.top:
        view.chart.mark(y=settings.shown(roof), label="Ceiling")
    return view


def _extent(arcs: Sequence[Arc]) -> tuple[float, float]:
    return max(float(arc.x_m.max()) for arc in arcs), max(arc.peak_m for arc in arcs)


def fan_chart(settings: MissileSettings) -> Chart | None:
    if not (arcs := figures.fan(settings.launcher, settings.heights)):
        return None
    half, last = arcs[(len(arcs) - 1) // 2], arcs[-1]
    title = (
        f"The arc peaks at {settings.length(last.peak_m)} for a target at {settings.at_most(last.x_m[-1], 0)}, "
        f"and at {settings.length(half.peak_m)} for one at {settings.at_most(half.x_m[-1], 0)}"
    )
    right, top = _extent(arcs)
    view = _arcs_view(settings, title, Window(0.0, right, 0.0, top))
    for arc in arcs:
        name = f"To {settings.at_most(arc.x_m[-1], 0)}, at {degrees(arc.angle_deg)}"
        view.arc(name, arc, "blue", "yours" if arc in (half, last) else "other")
        view.spot(arc.x_m[-1], arc.y_m[-1])
    view.chart.legend.clear()
    return view.chart


def speeds_chart(settings: MissileSettings) -> Chart | None:
    if not (found := figures.at_other_speeds(settings.launcher, settings.scene)):
        return None
    title = f"The faster the launch, the flatter the arc to a target at {settings.length(settings.scene.distance_m)}"
    right, top = map(stepped, _extent([arc for _, arc in found]))
    view = _arcs_view(settings, title, Window(0.0, right, 0.0, top))
    for (range_m, arc), (colour, dash) in zip(
        found, (("orange", "solid"), ("green", "9px,4px"), ("blue", "3px,3px")), strict=False
    ):
        name = f"Range {settings.length(range_m, 0)} ({speed_text(settings, arc.speed_m_s)})"
        with view.chart.moving():
            view.arc(name, arc, colour, "yours", dash, f"peaks at {settings.length(arc.peak_m)}")
    _, first = found[0]
    view.spot(first.x_m[-1], first.y_m[-1])
    return view.chart
