"""From a projectile, a range and the weather to a launch speed and the air that it meets."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.constants import g

from core.arrays import frozen
from core.atmosphere import air_density
from core.missiles.flight import Air
from core.missiles.reach import FASTEST_M_S, Farthest, farthest, grazing_angle, highest, speed_for_range
from core.missiles.reality import Projectile, reality
from core.missiles.scene import Launcher


class TooFarError(ValueError):
    """A range that no launch below the speed of sound reaches."""

    def __init__(self, range_m: float, limit_m: float) -> None:
        super().__init__(f"{range_m:g} m takes a supersonic launch; the limit is {limit_m:.0f} m")
        self.range_m, self.limit_m = range_m, limit_m


@dataclass(frozen=True)
class Conditions:
    drag: bool = True
    wind_m_s: float = 0.0  # Positive from behind the shooter.
    altitude_m: float = 0.0
    gravity_g: float = 1.0

    def air(self, projectile: Projectile) -> Air:
        if not self.drag:
            return Air(gravity_m_s2=self.gravity_g * g)
        return Air(projectile.drag_per_m(air_density(self.altitude_m)), self.wind_m_s, self.gravity_g * g)

    @property
    def standard(self) -> "Conditions":
        """Where ranges are quoted: in still air at sea level on Earth, with the same choice of drag."""
        return Conditions(self.drag)


@lru_cache(maxsize=64)
def launcher(projectile: Projectile, conditions: Conditions, range_m: float | None = None) -> Launcher:
    """A projectile at its real speed or, given `range_m`, at the speed that carries that far on the level.

    Wind, altitude and gravity change the flight and never the speed: the arm or the bow stays the same.
    """
    if range_m is None:
        speed = _real_speed(projectile)
    else:
        standard = conditions.standard.air(projectile)
        speed = float(speed_for_range(range_m, standard))
        if speed > FASTEST_M_S:
            raise TooFarError(range_m, float(farthest(FASTEST_M_S, standard).distance_m))
    return Launcher(speed, conditions.air(projectile), projectile.mass_kg, projectile.can_lob)


@lru_cache(maxsize=64)
def open_sky(missile: Launcher, rise_m: float) -> Farthest:
    """The farthest shot to a height above the launch, with no ceiling. Most figures start from it."""
    return Farthest(*(frozen(np.asarray(each)) for each in farthest(missile.speed_m_s, missile.air, rise_m)))


@lru_cache(maxsize=64)
def steepest_angle(missile: Launcher, headroom_m: float) -> float:
    """The angle whose peak just touches the ceiling; straight up if none does."""
    return float(grazing_angle(missile.speed_m_s, missile.air, max(headroom_m, 0.0)))


@lru_cache(maxsize=64)
def greatest_rise(missile: Launcher) -> float:
    return highest(missile.speed_m_s, missile.air)


def level_range(missile: Launcher) -> float:
    """The greatest range under the open sky, back to the height of the launch."""
    return max(float(open_sky(missile, 0.0).distance_m), 0.0)


@lru_cache(maxsize=16)
def _real_speed(projectile: Projectile) -> float:
    if projectile.range_m is None:
        return projectile.speed_m_s or 0.0
    air = Conditions().air(projectile)
    return float(speed_for_range(projectile.range_m, air, reality().range_measured_from_m))
