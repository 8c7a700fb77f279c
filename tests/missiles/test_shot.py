import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.constants import foot, g, inch

from core.missiles.envelope import outline, sweep
from core.missiles.flight import Air
from core.missiles.launchers import Conditions, TooFarError, launcher, level_range
from core.missiles.reality import reality
from core.missiles.scene import Launcher, Obstacle, Scene
from core.missiles.shot import solve

PROJECTILES = reality().projectiles
AXE = PROJECTILES["thrown-axe"]
either_drag = pytest.mark.parametrize("drag", [False, True])


def thrown(range_ft, drag=False):
    return launcher(AXE, Conditions(drag), range_ft * foot)


@pytest.mark.parametrize(
    ("range_ft", "distance_ft", "rise_m"),
    [(60, 60, 15 * foot), (60, 50, 6.71 * foot), (480, 20, 1.25 * inch)],
)
def test_the_rise_to_a_target(range_ft, distance_ft, rise_m):
    _, arc = solve(thrown(range_ft), Scene(distance_ft * foot)).best
    assert arc.peak_m == pytest.approx(rise_m, rel=1e-3)


def test_the_greatest_range_under_a_ceiling():
    assert solve(thrown(80), Scene(5.0, ceiling_m=10 * foot)).greatest_m == pytest.approx(
        69.282 * foot, rel=1e-5
    )
    corridor = Scene(5.0, 0.0, 6 * foot, 6 * foot, 10 * foot)
    assert solve(thrown(160), corridor).greatest_m == pytest.approx(69.742 * foot, rel=1e-5)


def test_time_speed_and_energy_off_a_cliff():
    missile = Launcher(20.0, Air(), mass_kg=0.5)
    _, arc = solve(missile, Scene(20 * math.sqrt(2 * 30 / g), elevation_m=-30.0)).best
    assert (arc.angle_deg, arc.time_s) == pytest.approx((0, math.sqrt(60 / g)), abs=1e-5)
    assert arc.energy_j == pytest.approx(0.5 * (200 + 30 * g))


@either_drag
@pytest.mark.parametrize(
    ("scene", "verdict"),
    [
        (Scene(80 * foot), "in reach"),
        (Scene(80.1 * foot), "too far"),
        (Scene(75 * foot, ceiling_m=10 * foot), "ceiling"),
        (Scene(0.0), "point blank"),
        (Scene(0.0, elevation_m=5.0), "in reach"),
        (Scene(0.0, elevation_m=-500.0, launch_height_m=1.5), "in reach"),
        (Scene(0.0, elevation_m=-5.0), "in reach"),
        (Scene(0.0, elevation_m=50.0), "too high"),
        (Scene(5.0, launch_height_m=4.0, ceiling_m=3.0), "no headroom"),
        (Scene(5.0, launch_height_m=3.0, target_height_m=1.0, ceiling_m=3.0), "in reach"),
        (Scene(5.0, elevation_m=4.0, ceiling_m=3.0), "above ceiling"),
        (Scene(20.0, obstacle=Obstacle(10.0, 15.0)), "obstacle"),
        (Scene(10.0, obstacle=Obstacle(15.0, 15.0)), "in reach"),
    ],
)
def test_verdicts(scene, verdict, drag):
    assert solve(thrown(80, drag), scene).verdict == verdict


@either_drag
@pytest.mark.parametrize(("elevation", "degrees"), [(5.0, 90), (-5.0, -90)])
def test_straight_up_and_straight_down(elevation, degrees, drag):
    _, arc = solve(thrown(80, drag), Scene(0.0, elevation)).best
    assert (arc.angle_deg, arc.y_m[-1]) == pytest.approx((degrees, elevation), abs=1e-3)
    assert arc.time_s < 0.4


def test_a_blocked_arc_ends_where_it_hits():
    scene = Scene(20.0, ceiling_m=6.0, obstacle=Obstacle(10.0, 5.9))
    arcs = dict(solve(thrown(80), scene).arcs)
    assert (arcs["low"].stopped_by, arcs["low"].x_m[-1]) == ("obstacle", pytest.approx(10))
    assert (arcs["high"].stopped_by, arcs["high"].y_m[-1]) == ("ceiling", pytest.approx(6))


@either_drag
def test_a_soft_lob_goes_over_an_ally_and_under_the_ceiling_unless_it_is_a_crossbow(drag):
    scene = Scene(10.0, 0.0, 1.5, 1.2, 3.0, Obstacle(5.0, 1.8))
    name, arc = solve(thrown(300, drag), scene).best
    assert name == "lob"
    assert 1.8 < np.interp(5, arc.x_m, arc.y_m) <= arc.peak_m < 3
    assert (arc.x_m[-1], arc.y_m[-1]) == pytest.approx((10, 1.2), abs=0.01)
    assert solve(launcher(PROJECTILES["bolt"], Conditions(drag)), scene).verdict == "obstacle"


@either_drag
def test_under_the_open_sky_a_lob_just_clears_the_wall(drag):
    name, arc = solve(thrown(600, drag), Scene(25.0, 0.0, 1.5, 1.2, obstacle=Obstacle(12.0, 3.0))).best
    assert (name, np.interp(12, arc.x_m, arc.y_m)) == ("lob", pytest.approx(3.3, abs=0.02))


def test_a_near_wall_shortens_the_greatest_range_to_the_arc_that_clears_it():
    missile = Launcher(math.sqrt(100 * g), Air(), 1.0)
    sixty_degrees_at_5_m = 5 * math.sqrt(3) - 25 / (200 * 0.25)
    shot = solve(missile, Scene(50.0, obstacle=Obstacle(5.0, sixty_degrees_at_5_m)))
    assert (shot.greatest_m, shot.open_sky_m) == pytest.approx((100 * math.sin(math.radians(120)), 100))


def test_a_gale_carries_every_shot_past_the_foot_of_a_tall_cliff():
    assert solve(Launcher(8.0, Air(0.01, 30.0), 1.0), Scene(5.0, -600.0)).verdict == "wind"


def test_the_envelope_without_drag_is_the_safety_parabola():
    x, y = outline(thrown(100), Scene(10.0, -20.0))
    assert y == pytest.approx((30.48**2 - x**2) / (2 * 30.48), abs=0.05)


@pytest.mark.parametrize(
    ("name", "metres"), [("war-arrow", 236), ("heavy-arrow", 182), ("bolt", 300), ("sling-stone", 78)]
)
def test_real_ranges(name, metres):
    shot = solve(launcher(PROJECTILES[name], Conditions()), Scene(10.0, launch_height_m=1.5))
    assert shot.greatest_m == pytest.approx(metres, rel=0.005)


def test_the_weather_changes_the_flight_and_not_the_arm():
    assert level_range(launcher(AXE, Conditions(False, gravity_g=0.5), 30.0)) == pytest.approx(60)
    assert level_range(launcher(AXE, Conditions(altitude_m=4000), 30.0)) > 31
    assert level_range(launcher(AXE, Conditions(wind_m_s=-10), 30.0)) < 28


def test_a_supersonic_throw_is_refused():
    with pytest.raises(TooFarError, match="supersonic"):
        launcher(AXE, Conditions(), 1500.0)


def lengths(low, high):
    return st.just(0.0) | st.floats(low, high).map(lambda metres: round(metres, 2))


launchers = st.builds(
    Launcher,
    st.floats(3, 150),
    st.builds(Air, st.just(0.0) | st.floats(1e-4, 0.02), lengths(-30, 30), st.floats(1, 30)),
    st.just(0.1),
)
scenes = st.builds(
    Scene,
    lengths(0, 15) | lengths(0, 200),
    lengths(-10, 10) | lengths(-600, 100),
    lengths(0, 5),
    lengths(0, 5),
    st.just(math.inf) | lengths(0, 30),
    st.none() | st.builds(Obstacle, lengths(0, 20).map(lambda metres: metres + 0.3), lengths(0, 8)),
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(missile=launchers, scene=scenes)
def test_a_solved_arc_passes_through_its_target_and_nothing_is_nan(integrate, missile, scene):
    shot = solve(missile, scene)
    if shot.verdict == "no headroom":
        assert scene.ceiling_m < scene.launch_height_m
        return
    assert np.isfinite(outline(missile, scene)).all()
    for arc in sweep(missile, scene, -90):
        assert np.isfinite([*arc.x_m, *arc.y_m, arc.peak_m, arc.time_s, arc.energy_j]).all()
    assert (shot.verdict == "in reach") == bool(shot.best)
    if shot.best:
        name, arc = shot.best
        _, x, y, _, _ = integrate(arc.speed_m_s, math.radians(arc.angle_deg), missile.air, until_s=arc.time_s)
        span = math.hypot(scene.distance_m, scene.rise_m)
        assert math.hypot(x - scene.distance_m, y - scene.rise_m) < 1e-3 * span
        assert arc.peak_m <= scene.ceiling_m + 1e-3
        assert name == "lob" or scene.distance_m <= shot.greatest_m + 1e-3 * span


@pytest.mark.filterwarnings("error")
def test_no_lob_is_sought_for_a_target_straight_overhead():
    axe = Launcher(15.0, Air(0.005, wind_m_s=16.7, gravity_m_s2=0.98), 0.7)
    shot = solve(axe, Scene(0.0, 2.0, obstacle=Obstacle(0.0, 3.0)))
    assert "lob" not in dict(shot.arcs)
