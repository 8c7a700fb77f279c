"""The ruling that leads each topic's answer, and what a switch of units leaves of it."""

import re

import pytest
from markupsafe import Markup

from core.rules.games import printed_games
from ui.kit.measures import rounded_measures
from ui.missiles.answer import answer
from ui.missiles.settings import MissileSettings
from ui.topics import TOPICS


def ruling(page):
    (found,) = re.findall(r'class="rc-answer"[^>]*><\w+ class="rc-ruling">(.*?)</', page.html)[:1]
    return Markup(found).striptags()


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("/falling?system=dnd-5e&height=40", "4d6 bludgeoning, lands prone."),
        ("/falling?system=dnd-5e&height=9", "No damage."),
        ("/falling?system=pathfinder-2e&height=60&cat-fall=expert", "17 bludgeoning, lands prone."),
        ("/lifting?system=dnd-5e&strength=20&size=large", "No roll: carries 600 lb freely, lifts 1,200 lb"),
        (
            "/skills?system=dnd-5e&variant=advantage&guidance=on",
            "Roll d20+5+1d4 with advantage and reach 15.",
        ),
        ("/skills?system=gurps-4e&skill=12&difficulty=-2", "Roll 3d6 and get 10 or less."),
        ("/missiles?system=dnd-5e&weapon=javelin&distance=80", "Roll d20+4 with disadvantage against AC 10."),
        ("/missiles?system=dnd-2024&weapon=javelin&distance=121", "No attack: the target is out of range."),
        (
            "/missiles?system=coc-7e&weapon=pistol&distance=75&aim=on",
            "Roll d100 with a bonus die and get 25 or less.",
        ),
        (
            "/missiles?system=shadowrun-5e&weapon=rifle&distance=100",
            "Roll 5d6, with a limit of 5, and beat the",
        ),
        (
            "/lifting?system=dnd-5e&variant=encumbrance",
            "No roll: carries 50 lb freely, 100 lb at 10 ft slower, and 150",
        ),
        ("/lifting?system=bx", "Whatever their Strength"),
    ],
)
def test_the_ruling_comes_first(open_page, link, words):
    assert ruling(open_page(f"{link}&units=imperial")).startswith(words)


def test_a_hero_is_told_the_chance_to_drop_as_well_as_to_die(open_page):
    # 4d6 is under 8 in 35 of 1,296 rolls, and never 41.
    text = open_page("/falling?system=dnd-5e&hp=33&current_hp=8&height=40&units=imperial").text
    assert re.search(r"drops your character 97\.3% of the time, and never kills them", text)


@pytest.mark.parametrize(
    ("link", "units", "name", "expected"),
    [
        ("/falling?system=dnd-5e&units=metric&height=12.5", "imperial", "height", 41),
        ("/falling?system=dnd-5e&units=imperial&height=30", "metric", "height", 9.15),  # 9.14 m is 2d6
        ("/lifting?system=dnd-5e&units=imperial&tab=odds&weight=300", "metric", "weight", 136),
        ("/missiles?system=dnd-5e&units=metric&distance=12.5", "imperial", "distance", 41),
        ("/missiles?system=dnd-5e&units=imperial&distance=30", "metric", "distance", 9.14),  # normal range
    ],
)
def test_new_units_give_a_round_number_with_the_same_ruling(open_page, link, units, name, expected):
    page = open_page(link)
    topic, before = link[1:].partition("?")[0], ruling(page)
    page.app.button_group(key=f"{topic}-units").set_value(units)
    page.run()
    assert page.settings.values[name] == expected
    assert topic == "lifting" or ruling(page) == before


def test_a_bullet_gets_the_games_ruling_and_no_flight(open_page):
    text = open_page("/missiles?system=gurps-4e&weapon=rifle&distance=300&units=imperial").text
    assert "Roll 3d6 and get 9 or less." in text
    assert "none for a bullet" in text
    assert not re.search("launch angle|Full speed", text)


def test_only_an_unconfirmed_weapon_tags_the_answer():
    def tags(weapon):
        settings, _ = MissileSettings.from_link({"system": ["dnd-3.5"], "weapon": [weapon]})
        return list(filter(None, answer(settings).tags))

    assert (tags("longbow"), tags("musket")) == ([], ["partly unverified"])


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("system=cepheus", "Cepheus Engine has no point buy."),
        ("system=coc-7e", "this array costs 460 points"),
        ("system=pathfinder-2e", "DEX +4, CON +3"),
        ("system=coc-7e&instead=gurps-4e&skill=Sword:DX/A:14", "GURPS 4e"),  # from before it had a rule
    ],
)
def test_point_buy_answers_for_your_own_game(open_page, query, words):
    page = open_page(f"/point-buy?{query}")
    answer_box = Markup(re.search(r'class="rc-answer"[^>]*>(.*?)</p>', page.html)[1]).striptags()
    assert words in answer_box
    assert "was left out" not in page.text


@pytest.mark.parametrize(("topic", "name"), [("falling", "height"), ("missiles", "distance")])
@pytest.mark.parametrize(("units", "other"), [("imperial", "metric"), ("metric", "imperial")])
def test_no_games_ruling_changes_with_the_units(topic, name, units, other):
    page = TOPICS[topic].load()
    # These two quote the height itself, so any rounding shows in their words.
    quoting = ("simantics-3d10", "simantics-3d6")
    for game in (game for game in printed_games() if getattr(game, topic) and game.id not in quoting):
        for length in ("6", "12.5", "30", "60"):
            before, _ = page.settings.from_link({"system": [game.id], "units": [units], name: [length]})
            after = rounded_measures(before.changed(units=other), before.fields)
            assert page.answer(after).ruling == page.answer(before).ruling, (game.id, length)
            assert round(after.values[name], 3) == after.values[name], (game.id, length)
