"""The picture of the shot."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from core.missiles.arcs import Arc
from core.missiles.envelope import outline, sweep
from core.missiles.scene import OVER_CHEST, OVER_SHOULDER, Scene
from core.missiles.shot import ArcName, Shot, solve, vacuum_arcs
from ui.kit.charts import Chart, Weight
from ui.missiles.drawing import SideView, Window, person, stepped
from ui.missiles.settings import MissileSettings, at_any_distance
from ui.missiles.words import ARC_NAMES, degrees, fate

_COLOURS: dict[ArcName, str] = {"low": "blue", "high": "purple", "lob": "green", "try": "teal"}
_DASHES: dict[ArcName, str] = {"low": "solid", "high": "9px,4px", "lob": "solid", "try": "9px,3px,2px,3px"}
_ZOOM_RATIO = 2.6  # A reach this many times the shot's size would leave the shot too small to see.
_IN_REACH, _IN_A_VACUUM = "In reach at full speed", "The same launch in a vacuum"

Frame = tuple[list[list[float]], str]  # An arc's x and y, and its words.


def _windows(settings: MissileSettings) -> tuple[Window, Window]:
    """A close-up of the people, the obstacle and the arc that matters; and a view of the whole reach."""
    scene, shot = settings.scene, solve(settings.launcher, settings.scene)
    arcs = [shot.main[1]] if shot.main else []
    tops = [OVER_SHOULDER * scene.launch_height_m, scene.elevation_m + OVER_CHEST * scene.target_height_m]
    tops += [scene.obstacle_top_m, *(arc.peak_m for arc in arcs)]
    xs = [0.0, 1.1 * scene.distance_m, *(float(x) for arc in arcs for x in (arc.x_m.min(), arc.x_m.max()))]
    if scene.obstacle and scene.obstacle.distance_m < 2 * scene.distance_m:
        xs.append(scene.obstacle.distance_m)
    left, right = min(xs) - 0.3 * scene.launch_height_m, max(*xs, 2.0) + 0.3 * scene.target_height_m
    top, wide = max(*tops, 1.0), stepped(right) - left
    top = max(top, scene.ceiling_m) if scene.ceiling_m < top + wide / 2 else stepped(top + wide / 12)
    x, y = outline(settings.launcher, scene.terrain)
    farthest = float(x.max()) if right <= x.max() else stepped(right)
    return (
        Window(left, stepped(right), scene.bottom_m, top),
        Window(left, farthest, scene.bottom_m, max(top, float(y.max()))),
    )


def can_zoom_out(settings: MissileSettings) -> bool:
    near, whole = _windows(settings)
    return whole.size > _ZOOM_RATIO * near.size


def scene_chart(settings: MissileSettings) -> Chart:
    scene, shot = settings.scene, solve(settings.launcher, settings.scene)
    near, whole = _windows(settings)
    window = near if can_zoom_out(settings) and not settings.whole_reach else whole
    title = "Seen from the side, no shot gets there"
    if shot.greatest_m is not None:
        title = f"Seen from the side, it carries {settings.at_most(shot.greatest_m, 0)} at most"
    view = SideView(settings, title, window, "Height above the shooter's floor")
    view.ground(scene)
    _people(view, scene)
    view.spot(0.0, scene.launch_height_m)
    view.target(scene.distance_m, scene.aim_m)
    if shot.verdict != "no headroom":
        _flights(view, shot)
    if shot.greatest_m is not None and shot.greatest_m <= window.right:
        view.spot(shot.greatest_m, scene.aim_m, "diamond")
        view.chart.key("Greatest range", "ink", "diamond", reading=settings.at_most(shot.greatest_m))
    # The browser draws the scrubbed arc into the last trace.
    line = {"color": "@orange", "width": 2.5, "shape": "spline"}
    view.backdrop("Your angle", [], [], line=line, showlegend=False)
    return view.chart


def _flights(view: SideView, shot: Shot) -> None:
    """From the back: the envelope, the arcs in a vacuum, and the real arcs."""
    settings = view.settings
    x, y = outline(settings.launcher, settings.scene.terrain)
    style = {"line": {"color": "@sky/60", "width": 1}, "fill": "toself", "fillcolor": "@sky/12"}
    view.backdrop(_IN_REACH, [0, *x, 0], [y[0], *y, y[-1]], **style)
    with view.chart.moving():
        if unslowed := vacuum_arcs(settings.launcher, settings.scene):
            x, y = np.hstack([part for arc in unslowed for part in ([arc.x_m, arc.y_m], [[np.nan]] * 2)])
            view.backdrop(_IN_A_VACUUM, x, y, line={"color": "@muted/55", "width": 1.5, "dash": "2px,3px"})
        for name, arc in shot.arcs:
            weight: Weight = "yours" if (name, arc) == shot.main else "other"
            label = f"{ARC_NAMES[name]} at {degrees(arc.angle_deg)}"
            view.arc(label, arc, _COLOURS[name], weight, _DASHES[name], fate(settings, arc))
            if arc.stopped_by:
                view.spot(arc.x_m[-1], arc.y_m[-1], "cross", "red")
    if unslowed:
        view.chart.key(_IN_A_VACUUM, "muted/70", "line", width=1.5, dash="dot")
    view.chart.key(_IN_REACH, "sky/25")


def _people(view: SideView, scene: Scene) -> None:
    shooter = person(0.0, 0.0, OVER_SHOULDER * scene.launch_height_m, shooting=True)
    target = person(scene.distance_m, scene.elevation_m, OVER_CHEST * scene.target_height_m)
    view.people(shooter + target, "ink")
    if scene.obstacle and scene.obstacle.kind == "wall":
        view.wall(scene.obstacle.distance_m, scene.bottom_m, scene.obstacle_top_m)
    elif scene.obstacle:
        view.people(person(scene.obstacle.distance_m, scene.bottom_m, scene.obstacle.height_m), "green")


def scrub_frames(settings: MissileSettings) -> dict[str, Any] | None:
    """Every arc that the angle slider can show, so that dragging it needs no server."""
    shot = solve(settings.launcher, settings.scene)
    if shot.verdict == "no headroom":
        return None
    solved = [arc for name, arc in shot.arcs if name != "lob"]
    flattest = min([0, *(arc.angle_deg for arc in solved)])
    frames = _swept(settings, settings.scene.terrain, max(5 * math.floor(flattest / 5) - 5, -90))
    frames = frames | _frames(settings, solved[::-1])
    angles = sorted(frames)
    paths, texts = zip(*(frames[angle] for angle in angles), strict=True)
    start = angles.index(round(solved[0].angle_deg, 1) if solved else 0.0)
    return {"start": start, "paths": paths, "texts": texts}


@at_any_distance
def _swept(settings: MissileSettings, terrain: Scene, lowest_deg: int) -> dict[float, Frame]:
    return _frames(settings, sweep(settings.launcher, terrain, lowest_deg))


def _frames(settings: MissileSettings, arcs: Sequence[Arc]) -> dict[float, Frame]:
    """Keyed by the angle as it prints, so that a solved arc replaces the swept arc at the same angle."""
    paths = settings.shown(np.array([(arc.x_m, arc.y_m) for arc in arcs])).round(2).tolist()
    return {
        round(arc.angle_deg, 1): (path, f"At {degrees(arc.angle_deg)} it {fate(settings, arc)}")
        for arc, path in zip(arcs, paths, strict=True)
    }
