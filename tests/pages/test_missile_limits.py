"""Each limit that Missiles or the GM screen prints, typed back in, gives the answer that was claimed."""

import re

import pytest
from markupsafe import Markup

from core.missiles.answer import RangeTooLong
from core.missiles.reality import reality
from core.rules.games import entries, printed_games
from core.rules.missiles import MissileRule
from ui.missiles import ballistics, bands
from ui.missiles.answer import answer
from ui.missiles.panel import missiles_panel
from ui.missiles.settings import MissileSettings
from ui.screen.settings import ScreenSettings

RULES = {key: entry.rule for key, entry in entries(printed_games(), MissileRule).items()}
every_game = pytest.mark.parametrize("game", RULES)
either_units = pytest.mark.parametrize("units", ["metric", "imperial"])
LENGTH = r"([\d,.]+)\s(?:m|ft)\b"
# In metres.
SCENES = [
    {},
    {"ceiling": 3},
    {"ceiling": 2.5, "speed": "game"},
    {"elevation": -7, "ceiling": 4},
    {"elevation": 3, "drag": "off"},
    {"wind": -20, "ceiling": 6},
    {"obstacle": "wall", "obstacle-distance": 4, "obstacle-height": 2},
]


def flying(game):
    return [weapon for weapon in RULES[game].weapons if not reality().is_firearm(weapon)]


def view(game, units, weapon, **link):
    link |= {"system": game, "units": units, "weapon": weapon}
    settings, notices = MissileSettings.from_link({name: [str(value)] for name, value in link.items()})
    assert not notices
    return settings


def said(settings):
    found = answer(settings)
    return (
        Markup(" ")
        .join([found.sentence, *(f"{each.value} {each.label}" for each in found.figures), *found.notes])
        .striptags()
    )


def figure(text):
    return float(text.replace(",", ""))


def printed(pattern, text):
    found = re.search(pattern.replace("#", LENGTH), text)
    return figure(found[1]) if found else None


def reaches(settings, **changes):
    return said(settings.changed(**changes)).startswith("Yes.")


def allows(settings, **changes):
    return "No shot" not in said(settings.changed(**changes))


@pytest.mark.slow
@every_game
@either_units
def test_the_answers_ranges_and_ceilings(game, units):
    ceilings_tried = 0
    for weapon in flying(game):
        for scene in SCENES:
            far = view(game, "metric", weapon, **scene).changed(units=units).changed(distance=4000.0)
            if isinstance(far.answer, RangeTooLong):
                continue
            greatest = printed("# greatest range", said(far))
            assert reaches(far, distance=greatest), (weapon, scene)
            assert not reaches(far, distance=greatest + 0.11), (weapon, scene)
            assert printed("# too far", said(far)) == pytest.approx(4000 - greatest)
            cramped = far.changed(distance=greatest + 1)
            if needed := printed("A ceiling of #", said(cramped)):
                ceilings_tried += 1
                assert reaches(cramped, ceiling=needed), (weapon, scene)
                assert not reaches(cramped, ceiling=needed - 0.11), (weapon, scene)
                uncut = printed("cuts the range from #", said(cramped))
                assert reaches(cramped, ceiling=float("inf"), distance=uncut), (weapon, scene)
    assert ceilings_tried


@every_game
@either_units
def test_the_games_limit_and_the_greatest_height(game, units):
    for weapon in flying(game):
        for ceiling in ("none", 9):
            far = view(game, units, weapon, distance=4000, ceiling=ceiling)
            limit = printed(r"The limit[a-z ]* is #", said(far))
            assert allows(far, distance=limit), weapon
            assert not allows(far, distance=limit + 0.11), weapon
        high = view(game, units, weapon, distance=0, elevation=2000, **{"target-height": 0})
        top = printed("# greatest height", said(high))
        assert reaches(high, elevation=top), weapon
        assert not reaches(high, elevation=top + 0.11), weapon


@every_game
@either_units
def test_the_tabs_limits(game, units):
    for weapon in flying(game):
        settings = view(game, units, weapon, distance=2000)
        enough = printed("below #", ballistics.ceiling_chart(settings).title)
        greatest = printed("# greatest range", said(settings))
        assert reaches(settings, ceiling=enough, distance=greatest), weapon
        title = ballistics.elevation_chart(settings).title
        cliff = settings.changed(elevation=-printed("from #", title), launch_height=0.0, target_height=0.0)
        assert reaches(cliff, distance=printed("reaches #", title)), weapon
        table, usual_ceiling = bands.ranges_table(settings), {"metric": 3.0, "imperial": 10.0}[units]
        for row, holds in ((table.rows[table.highlight], allows), (table.rows[-1], reaches)):
            assert holds(settings, distance=figure(row[1].text)), weapon
            assert holds(settings, distance=figure(row[3].text), ceiling=usual_ceiling), weapon


@either_units
def test_the_table_of_ranges_by_ceiling(units):
    settings = view("dnd-5e", units, "range", missile="war-arrow")
    table = ballistics.ceiling_table(settings)
    for full, *cells in table.rows:
        for heading, cell in zip(table.headings[1:], cells, strict=True):
            typed = {
                "range": figure(full.text),
                "ceiling": printed("#", heading),
                "distance": figure(cell.text),
            }
            assert reaches(settings, **typed), typed


@every_game
@either_units
def test_the_screens_limits(game, units):
    screen = ScreenSettings.from_link({"system": [game], "units": [units]})[0]
    panel = missiles_panel(screen, screen.entry("missiles"), screen.character("missiles"))
    for column in panel.columns[1:]:
        for weapon, cell in zip(RULES[game].weapons, column.cells, strict=True):
            if cell == "–":
                continue
            distance = figure(cell) - (0.001 if column.heading.endswith("under") else 0)
            roof = figure(column.heading) if column.kind == "real" else 3000
            settings = view(
                game,
                units,
                weapon,
                distance=distance,
                ceiling="none" if column.heading == "Outdoors" else roof,
            )
            ruling, where = settings.answer.game.ruling, (weapon, column.heading)
            assert ruling.band, where
            if column.kind == "real":
                assert reaches(settings), where
            elif column.heading.startswith("No penalty"):
                assert ruling.band.modifier >= 0, where
            elif column.heading == "Full damage":
                assert not ruling.half_damage, where
            elif column.heading not in ("Longest", "Outdoors"):
                assert ruling.band.name.startswith(column.heading.split()[0].lower()), where
    (heading, *_), *strip = panel.strip
    if heading != "Band":
        weapon = max(RULES[game].weapons, key=lambda each: view(game, units, each).armament.game_range_m)
        for end, modifier, _ in strip:
            distance = figure(end) - (0.001 if heading.startswith("Under") else 0)
            band = view(game, units, weapon, distance=distance).answer.game.ruling.band
            assert band.modifier == int(modifier.replace("−", "-")), end
