import json
import re

import pytest

from ui.missiles.archery import hit_chart
from ui.missiles.bands import bands_chart
from ui.missiles.scene import scene_chart, scrub_frames
from ui.missiles.settings import MissileSettings
from ui.missiles.tabs import TABS

PLAIN = "range=80&launch-height=0&target-height=0&drag=off&units=imperial"


def test_the_greatest_range_under_a_ceiling(open_page):
    page = open_page(f"/missiles?{PLAIN}&ceiling=10")
    assert "69.2 ft greatest range by the physics" in page.text  # 40√3 is 69.28, so 69.3 is out of reach.
    assert "rc-notice" not in page.html


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (f"{PLAIN}&distance=80", "Yes. The target is in reach, at 45°"),
        (f"{PLAIN}&distance=90", "The target is 10 ft too far"),
        (
            f"{PLAIN}&distance=75&ceiling=10",
            # The low arc peaks at (80 − √(80² − 75²)) / 4 = 13.04 ft.
            "it cuts the range from 80 ft to 69.2 ft. A ceiling of 13.1 ft would do.",
        ),
        (f"{PLAIN}&distance=0", "nothing needs to fly"),
        (f"{PLAIN}&distance=0&elevation=30", "at 90°"),
        (f"{PLAIN}&distance=0&elevation=-30", "at −90°"),
        (f"{PLAIN}&distance=5&elevation=50", "straight up stops at 40 ft"),
        ("ceiling=1&launch-height=giant", "is below the launch height of 4.58 m"),
        ("ceiling=3&elevation=5&distance=5", "above the 3 m ceiling"),
        ("weapon=bolt&obstacle=wall&obstacle-height=6", "only on the high arc"),
        ("obstacle=wall&obstacle-height=6", "a soft lob over the wall"),
        ("weapon=longbow&distance=9&ceiling=3&obstacle=ally", "soft lob"),
        ("weapon=heavy-crossbow&distance=9&ceiling=3&obstacle=ally", "The ally blocks the low arc"),
        ("weapon=thrown-axe&wind=-140&distance=20", "No."),
        ("distance=36.576", "36.576 m (120 ft) is long range"),  # 36.58 m is out of range.
        ("distance=120.004&units=imperial", "120.004 ft is out of range . The limit is 120 ft"),
        ("range=2500", "faster than sound"),
        ("weapon=baseball", "we have no range for a baseball"),
        ("range=80", "D&D 5e rules by the weapon: choose one"),
        ("system=rifts", "We have no missile rule for Rifts"),
        (
            "weapon=longbow&distance=200&units=imperial",
            "56.3% to hit in D&D 5e",
        ),
        (
            "system=adnd-1e&weapon=longbow&distance=220&ceiling=30&units=imperial",
            "The limit indoors is 210 ft",
        ),
        (f"{PLAIN}&system=explore&distance=75&elevation=-20", "85 ft is −9 to hit, +1 damage"),
        (f"{PLAIN}&system=explore&distance=75&elevation=20", "85 ft is out of range"),
    ],
)
def test_the_answer(open_page, link, words):
    assert words in open_page(f"/missiles?{link}").text


# The SRD's javelin has a long range of 120 ft. In a vacuum that reaches √(120² − 2 × 120 × rise) across:
# 69.28 ft at 40 ft up, and 154.9 ft at 40 ft down.
JAVELIN = "weapon=javelin&speed=game&launch-height=0&target-height=0&drag=off&units=imperial"


@pytest.mark.parametrize(
    ("link", "headline", "dissent"),
    [
        ("distance=100&elevation=40", "No. The target is 30.8 ft too far for the launch speed", ["in range"]),
        ("distance=140&elevation=-40", "Yes.", ["out of range"]),
        ("distance=100", "Yes.", []),
        ("distance=140", "No.", []),
    ],
)
def test_the_headline_says_when_the_game_disagrees(open_page, link, headline, dissent):
    text = open_page(f"/missiles?{JAVELIN}&{link}").text
    assert headline in text
    assert re.findall(r"But D&D 5e rules it ([a-z ]+)", text) == dissent


def test_a_ruling_says_why_its_distance_is_not_the_one_typed(open_page):
    assert (
        "with the height counted, 50 ft is" in open_page(f"/missiles?{JAVELIN}&distance=40&elevation=30").text
    )
    assert "javelin: 40 ft is" in open_page(f"/missiles?{JAVELIN}&distance=40").text


@pytest.mark.parametrize(("wall", "covers"), [(20, True), (60, False)])
def test_a_wall_behind_the_target_is_no_cover(open_page, wall, covers):
    text = open_page(f"/missiles?{JAVELIN}&distance=40&obstacle=wall&obstacle-distance={wall}").text
    assert ("the wall " in text.partition("Full speed")[0].partition("javelin:")[2].lower()) == covers


CORRIDOR = "/missiles?system=dnd-5e&units=imperial&ceiling=10"


@pytest.mark.parametrize(("weapon", "feet"), [("shortbow", 150), ("sling", 100), ("hand-crossbow", 80)])
def test_the_real_weapon_flies_unless_the_games_speed_is_chosen(open_page, weapon, feet):
    link = f"{CORRIDOR}&weapon={weapon}&distance={feet}"
    real = open_page(link).text
    assert f"Yes. The target is in reach for a real {weapon.replace('-', ' ')}" in real
    assert re.search(r"Full speed is [\d.]+ ft/s assumed", real)
    implied = open_page(f"{link}&speed=game").text
    assert "No. The ceiling is too low for the launch speed that the game's range implies" in implied


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("obstacle=ally", "65.0% to hit in D&D 5e"),
        ("obstacle=wall&obstacle-height=10", "longbow: the wall gives total cover (no attack)"),
        ("elevation=100", "longbow: the ceiling gives total cover (no attack)"),
        ("obstacle=wall&obstacle-height=8", "But D&D 5e allows no attack on a target in total cover"),
        ("obstacle=wall&obstacle-height=3", "hides 16% of the target, which gives no cover here."),
    ],
)
def test_the_ruling_counts_cover(open_page, link, words):
    assert words in open_page(f"{CORRIDOR}&weapon=longbow&distance=120&{link}").text


def test_a_cover_rule_that_is_not_confirmed_is_not_counted(open_page):
    text = open_page("/missiles?system=bx&obstacle=ally").text
    assert "to hit in B/X D&D, before any cover" in text
    assert "The ally is not counted: we have not confirmed a rule" in text


def test_a_target_too_high_gets_the_greatest_height(open_page):
    # In a vacuum, 12.5 m/s rises 26.14 ft from a hand 5 ft up.
    text = open_page("/missiles?weapon=dagger&elevation=40&distance=10&units=imperial&drag=off").text
    assert "too high for a real dagger: even a shot straight up stops at 31.1 ft" in text
    assert "31.1 ft greatest height" in text


@pytest.mark.parametrize("link", ["weapon=dagger&elevation=40", "ceiling=1", "ceiling=3&elevation=5"])
def test_no_range_is_given_where_there_is_none(open_page, link):
    answer = open_page(f"/missiles?{link}").text.partition("How this is computed")[0]
    assert "greatest range" not in answer


def test_explore_rules_by_its_own_range_while_the_real_bow_flies(open_page):
    text = open_page("/missiles?system=explore&weapon=longbow&distance=900&units=imperial&tab=shortcuts").text
    assert "too far for a real longbow. But Explore rules it in range." in text
    assert "900 ft against 960 ft + 0 ft = 960 ft In In none Out" in text


def test_a_projectile_that_one_of_your_weapons_launches_is_listed_once(open_page):
    def offered(link):
        return [label for _, label, _ in open_page(link).boxes["missiles-weapon"]["options"]]

    assert {"Longbow", "Real baseball"} <= set(offered("/missiles"))
    assert "Real war arrow" not in offered("/missiles")
    assert "Real war arrow" in offered("/missiles?weapon=war-arrow")


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(
    "link",
    [
        "system=gurps-4e",
        "distance=0&launch-height=0&target-height=0&ceiling=0",
        "system=rifts&weapon=baseball&ceiling=1&elevation=900",
        "weapon=thrown-axe&wind=-144&gravity=0.1&elevation=-3000&obstacle=wall",
    ],
)
def test_every_tab_has_something_true_to_show(open_page, link, tab):
    page = open_page(f"/missiles?{link}&tab={tab}")
    assert "How this is computed" in page.text
    assert not re.search(r"\b(nan|inf)\b|∞", page.text, re.IGNORECASE)


def test_explores_steps_stand_beside_the_physics(open_page):
    text = open_page(f"/missiles?{PLAIN}&distance=75&elevation=-20&tab=shortcuts").text
    assert "75 ft + half of 20 ft 85 ft 77.6 ft +9.5%" in text
    assert "85 ft against 80 ft + 20 ft = 100 ft In In" in text


def test_a_typed_range_gets_no_ruling_on_a_weapon_that_nobody_chose(open_page):
    answer = open_page(f"/missiles?{PLAIN}&tab=arcs").text.partition("How this is computed")[0]
    assert "axe" not in answer
    assert "No shot" not in answer


@pytest.mark.parametrize("tab", ["hit", "ranges"])
def test_your_character_has_one_control_wherever_it_is(open_page, tab):
    page = open_page(f"/missiles?tab={tab}")
    page.app.session_state["more-missiles"] = True
    keys = [key for key, box in page.run().boxes.items() if box["label"] == "Attack bonus"]
    assert keys == ["missiles-traits-attack"]


def test_a_bad_value_is_named_and_the_rest_applies(open_page):
    page = open_page("/missiles?ceiling=low&distance=12&weapon=longbow&range=80")
    assert "“ceiling=low” was left out" in page.text
    assert "“range=80” was left out" in page.text
    assert (page.settings.distance, page.settings.weapon) == (12, "longbow")


def settings_of(**link):
    settings, notices = MissileSettings.from_link({name: [value] for name, value in link.items()})
    assert not notices
    return settings


@pytest.mark.parametrize("ceiling", ["none", "10"])
def test_a_link_and_a_change_of_units_keep_the_scene(ceiling):
    settings = settings_of(range="80", units="imperial", ceiling=ceiling, obstacle="wall", distance="33")
    reread, notices = MissileSettings.from_link(settings.to_link())
    assert (reread.values, notices) == (settings.values, [])
    metric = settings.changed(units="metric")
    assert (metric.scene, metric.launcher) == (settings.scene, settings.launcher)


def test_the_character_follows_the_archer_unless_typed():
    assert settings_of().changed(archer="elite").traits["attack"] == 12
    assert settings_of(attack="7").changed(archer="elite").traits["attack"] == 7


def test_the_ranges_are_reused_at_another_distance_but_not_under_another_ceiling():
    near = settings_of(units="metric", distance="10", obstacle="wall")
    chart = bands_chart(near, indoors=True)
    assert bands_chart(near.changed(distance=20), indoors=True) is chart
    assert bands_chart(near.changed(ceiling=5), indoors=True).title.startswith(
        "Under a 5\N{NO-BREAK SPACE}m ceiling"
    )


def test_the_reused_hit_curves_are_read_and_marked_at_each_distance():
    # A longbow's normal range is 150 ft. +4 hits AC 10 on a 6, and with disadvantage 0.75² of the time.
    near, far = (hit_chart(settings_of(units="imperial", distance=feet)) for feet in ("150", "151"))
    assert [chart.legend[2]["reading"] for chart in (near, far)] == ["75.0%", "56.3%"]
    assert [shape["x0"] for chart in (near, far) for shape in chart.shapes] == [150, 151]


def test_the_scrubbed_arcs_follow_a_cliff_that_moves_with_the_target():
    near, far = (
        scrub_frames(settings_of(units="metric", elevation="8", distance=metres)) for metres in ("5", "6")
    )
    assert [frames["paths"][5][0][-1] for frames in (near, far)] == [5, 6]  # The level shot.


def test_the_axes_stand_still_for_most_steps_of_the_slider():
    charts = [scene_chart(settings_of(weapon="longbow", distance=str(metres))) for metres in range(20, 60)]
    assert len({(chart.x.range, chart.y.range) for chart in charts}) < len(charts) / 3
    assert all(chart.x.range[1] > metres for metres, chart in enumerate(charts, 20))


def test_the_scene_is_to_scale_with_both_arcs_their_ghosts_and_the_hit():
    settings = settings_of(ceiling="6")
    figure = scene_chart(settings).content("scene")
    names = [trace["name"].split(" at ")[0] for trace in figure["data"]]
    assert figure["layout"]["yaxis"]["scaleanchor"] == "x"
    assert {"Low arc", "High arc", "The same launch in a vacuum", "In reach"} <= set(names)
    hit = next(shape for shape in figure["layout"]["shapes"] if shape.get("fillcolor") == "@red")
    assert hit["yanchor"] == pytest.approx(6)
    json.dumps([figure, scrub_frames(settings)], allow_nan=False)


def test_a_target_above_the_ceiling_cannot_shoot_back_in_the_game_either(open_page):
    text = open_page("/missiles?weapon=longbow&ceiling=10&distance=120&elevation=20&units=imperial").text
    assert "the target cannot shoot back." in text
