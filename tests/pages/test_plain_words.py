"""Words that once needed a second reading."""

import re

import pytest

from core.dice import evaluate
from core.dice.english.short_phrase import short_phrase
from core.rules.wording import from_test

PARTY = {"format": "1", "game": "dnd-5e", "party/dnd-5e": "pc=Brom:strength=18&pc=Wick:strength=8"}


@pytest.mark.parametrize(
    ("roll", "said"),
    [
        ("4d12 < 21.144", "4d12 < 22"),
        ("4d12 <= 21.144", "4d12 ≤ 21"),
        ("4d12 > 21.144", "4d12 > 21"),
        ("4d12 >= 21.144", "4d12 ≥ 22"),
        ("21.144 > 4d12", "22 > 4d12"),
        ("21.144 <= 4d12", "22 ≤ 4d12"),
        ("4dF + 1 < -1.5", "4dF+1 < −1"),
        ("check = 4d12 + 2; check < 21.144", "4d12+2 < 22"),
        ("4d12 / 2 < 10.25", "4d12 ÷ 2 < 10.25"),
        ("4d12 + 0.5 < 10.25", "4d12+0.5 < 10.25"),
    ],
)
def test_only_a_whole_number_roll_gets_a_whole_target(roll, said):
    assert short_phrase(roll).phrase == said
    retyped = said.translate(str.maketrans({"≤": "<=", "≥": ">=", "−": "-", "÷": "/"}))
    assert evaluate(retyped).mean == pytest.approx(evaluate(roll).mean)


def test_a_skill_roll_gets_a_whole_target():
    assert from_test("2d6 >= difficulty / 2", {"difficulty": 15}).words == "Roll 2d6 and reach 8."


def test_one_members_ruling_has_one_colon(open_page):
    assert "For Wick, no roll: they jump" in open_page("/jumping", PARTY).text


def test_a_remark_does_not_return_with_the_page(open_page):
    page = open_page("/party?system=dnd-5e&pc=Cy:hp=9", {}).press("Add to my party")
    assert "Added" in page.text
    page.app.session_state["visit"].page = "falling"  # as if the visitor had been there since
    assert "Added" not in page.run().text


def test_points_have_their_unit(open_page):
    page = open_page("/point-buy?system=gurps-4e")
    assert re.search(r"\d points on attributes", page.text)
    assert not re.search(r"costs (only )?\d+ more", page.text)


def test_speed_has_its_unit(open_page):
    settings = open_page("/running?system=dnd-5e").settings
    assert settings.controls["pursuer"].unit == settings.controls["traits"].number("speed").unit == "ft"


def test_breath_says_who_the_real_people_are(open_page):
    text = open_page("/breath").text
    assert "adults in warm water" in text
    assert "trainee" not in text


def test_an_empty_campaign_words_each_list_alike(open_page):
    text = open_page("/campaign", {}).text
    assert re.findall(r"No ([a-z ]+) yet\.", text) == ["party", "scenes", "house rules", "pages"]


@pytest.mark.parametrize(
    ("link", "headline"),
    [
        ("/falling?system=dnd-5e&height=30&units=imperial", "83.8%"),
        ("/skills?system=dnd-5e&skill=5&foe-skill=2&tab=opposed", "61.8%"),
    ],
)
def test_an_outcome_bar_does_not_repeat_the_headline_figure(open_page, link, headline):
    # At +3, 247 of the 400 pairs of d20s win.
    page = open_page(link)
    *_, box = (each.proto.body for each in page.app.get("html") if "rc-outcomes" in each.proto.body)
    assert box.count(headline) == 1
