"""All that a missile can do in a scene, wherever its target is."""

import math
from functools import lru_cache

import numpy as np

from core.arrays import FloatArray, frozen
from core.missiles import reach
from core.missiles.arcs import Arc, trace
from core.missiles.flight import Flights, fly
from core.missiles.launchers import open_sky, steepest_angle
from core.missiles.scene import Launcher, Scene, first_impact


def best_angle(launcher: Launcher, scene: Scene) -> float:
    """The angle that carries farthest at the target's height without touching the ceiling."""
    return min(float(open_sky(launcher, scene.rise_m).angle_rad), steepest_angle(launcher, scene.headroom_m))


@lru_cache(maxsize=64)
def greatest_range(launcher: Launcher, scene: Scene) -> float | None:
    """At the target's height: by the best arc or, if that is blocked, by one that just clears the obstacle."""
    if max(scene.rise_m, 0) > scene.headroom_m:
        return None
    speed, air, obstacle, best = launcher.speed_m_s, launcher.air, scene.obstacle, best_angle(launcher, scene)
    distance = reach.carry(speed, best, air, scene.rise_m)
    if obstacle is None or not distance > obstacle.distance_m:
        return reach.ahead(distance)
    top = scene.obstacle_top_m - scene.launch_height_m
    if scene.launch(speed, best, air).crossing("x", obstacle.distance_m, 1).y >= top:
        return reach.ahead(distance)
    clearing = reach.launch_angles(speed, air, obstacle.distance_m, top)
    flights = scene.launch(speed, clearing, air)
    # An arc too steep for the ceiling may still meet the target's height on its way up.
    fits = flights.apex.y <= scene.headroom_m
    reached = np.where(
        fits, reach.carry(speed, clearing, air, scene.rise_m), flights.crossing("y", scene.rise_m, 1).x
    )
    return float(np.fmax.reduce(reached, initial=obstacle.distance_m))


@lru_cache(maxsize=64)
def outline(launcher: Launcher, scene: Scene) -> tuple[FloatArray, FloatArray]:
    """The envelope: how far ahead a missile can get at each height, from the lowest floor to the top."""
    hand = scene.launch_height_m
    flights = _fan(launcher, scene.headroom_m, bottom := scene.bottom_m - hand)
    top = float(flights.apex.y.max())
    rises = top - (top - bottom) * np.linspace(1, 0, 30) ** 2  # The envelope is flattest at its top.
    ledge = scene.elevation_m - hand
    rises = np.union1d(rises, np.clip([bottom, ledge - 1e-6, ledge], bottom, top)).clip(min=bottom)
    _, stops = first_impact(flights, scene)
    face = scene.distance_m if scene.elevation_m > 0 else np.inf
    limits = {"cliff": face, "obstacle": scene.obstacle.distance_m if scene.obstacle else np.inf}
    distances = np.minimum(reach.envelope(flights, rises), [limits.get(stop, np.inf) for stop in stops])
    farthest = np.fmax.reduce(distances, axis=1, initial=0.0)
    farthest = np.minimum(farthest, np.where(rises < ledge, face, np.inf))
    # A head wind blows the top back behind the shooter.
    ahead = slice(np.flatnonzero(farthest).max(initial=0) + 2)
    return frozen(farthest[ahead]), frozen(rises[ahead] + hand)


@lru_cache(maxsize=16)
def _fan(launcher: Launcher, headroom_m: float, down_to_m: float) -> Flights:
    steepest = steepest_angle(launcher, headroom_m)
    angles = steepest - (1.3 * steepest + 0.1) * np.linspace(0, 1, 72) ** 1.6  # The top needs the most.
    return fly(launcher.speed_m_s, angles, launcher.air, down_to_m)


def sweep(launcher: Launcher, scene: Scene, lowest_deg: int) -> tuple[Arc, ...]:
    """An arc for each whole degree from `lowest_deg` to straight up."""
    degrees = np.arange(lowest_deg, 91.0)
    grazing = math.degrees(steepest_angle(launcher, scene.headroom_m))
    if grazing < 10:  # In a corridor, all that matters happens within a few degrees.
        degrees = np.union1d(degrees, np.arange(-10, 5 * grazing + 5) / 5)
    return trace(launcher, scene, np.radians(degrees), points=13)
