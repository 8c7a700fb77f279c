"""An imported character, as a setting of the Point buy page."""

import json
import random
import string
from pathlib import Path

import pytest

from core.packing import LONGEST_BYTES, pack
from core.pointbuy.gcs import SheetError
from core.pointbuy.gcs_character import read_character
from tests.pointbuy.cases import rule_of
from tests.pointbuy.sheets import SIX_ON_DX, default, sheet, skill, weapon
from ui.pointbuy.answer import answer
from ui.pointbuy.page import PointBuyPage

FROZEN = (Path(__file__).parents[1] / "frozen" / "gcs-link.txt").read_text("utf-8").splitlines()[-1]


def imported(content):
    character = read_character(content, rule_of("gurps-4e"))
    return PointBuyPage.from_link({})[0].changed(character=character)


def stored(**changes):
    figures = imported(sheet(SIX_ON_DX)).character.model_dump(mode="json")
    return pack(json.dumps(figures | changes))


def test_a_stored_link_keeps_its_answer(open_page):
    # Six Average skills at DX + 3 take 12 points each. DX 12 costs 40, and they then take 4 each.
    page = open_page(FROZEN)
    assert "rc-notice" not in page.html
    assert "Zoë *the* <b>Quick</b> can save 8 points with DX 12. No number" in answer(page.settings).text
    assert "+40 points on attributes −48 points on skills and spells" in page.text
    assert "Feint A technique or ritual" in page.text
    # IQ 10 gives back 80. Will and Per then cost 40, and Lore 11 more.
    lowered = answer(page.settings.changed(keep_attributes=False)).text
    assert f"can save {8 + 80 - 40 - 11} points with DX 12 and IQ 10" in lowered


def test_every_tab_keeps_the_characters_answer(open_page):
    for tab in open_page(FROZEN).settings.controls["tab"].options:
        page = open_page(FROZEN.replace("tab=import", f"tab={tab}"))
        assert (page.settings.tab, page.html.count('class="rc-answer"')) == (tab, 1)
        assert "can save 8 points" in page.text


def test_a_character_survives_a_visit_to_another_game():
    elsewhere, notices = PointBuyPage.from_link(imported(sheet(SIX_ON_DX)).changed(system="dnd-5e").to_link())
    assert notices == []
    assert "the best array is" in answer(elsewhere).text
    assert "can save 8 points" in answer(elsewhere.changed(system="gurps-4e")).text


def test_removing_it_brings_back_the_table_and_can_be_undone(open_page):
    page = open_page(f"/point-buy?floor=10&skill=A:DX/A:12&character={stored()}")
    page.app.button(key="point-buy-remove").click()
    assert "each skill listed reaches its target for 8 points" in page.run().text
    assert "character" not in page.settings.to_link()
    next(button for button in page.app.button if button.label == "Undo").click()
    assert "can save 8 points" in page.run().text


def test_a_large_character_fits_in_a_link():
    draw = random.Random(0)

    def name():
        return "".join(draw.choices(string.ascii_letters, k=30))

    skills = [skill(name(), "dx/a", 4, 15) for _ in range(100)]
    spells = [skill(name(), "iq/h", 4, 14) for _ in range(100)]
    attacks = [weapon(name(), "Thrown", default("dx", -4), default("Throwing")) for _ in range(30)]
    settings = imported(sheet(skills, spells=spells, lists={"equipment": attacks}, dx=4, iq=4))
    again, notices = PointBuyPage.from_link(settings.to_link())
    assert (again.character, notices) == (settings.character, [])
    assert (len(again.character.skills), len(again.character.held)) == (200, 30)
    assert len(again.character.model_dump_json()) < 0.55 * LONGEST_BYTES


def test_a_character_too_large_for_a_link_is_refused():
    with pytest.raises(SheetError, match="the limit is 32,000"):
        imported(sheet([skill(f"{number} {'long ' * 40}", "dx/a", 4, 11) for number in range(200)]))


def test_half_an_emoji_in_a_name_is_refused():
    with pytest.raises(SheetError, match="too long, or a number is out of range"):
        imported(sheet(SIX_ON_DX).replace(b"Quick", rb"\ud83d"))


def test_only_the_figures_are_kept():
    text = imported(sheet(SIX_ON_DX, lists={"notes": [{"text": "A secret"}]})).character.model_dump_json()
    assert "Skill 5" in text
    assert "secret" not in text


@pytest.mark.parametrize(
    ("value", "says"),
    [
        (stored()[:-20], "damaged or cut short"),
        (pack(" " * (LONGEST_BYTES + 1)), "more than the 32,000 bytes"),
        (pack("[" * 5000), "the character is damaged"),
        (stored(version=2), "newer Reality Check"),
        (stored(stats=[]), "an attribute that it does not have"),
        (stored(stats=[["will", 10, 0, 5, True, False, True]]), "after its sources"),
        (stored(stats=[["dx", float("nan"), 0, 20, False, False, True]]), "stats.0.1"),
        (stored(held=[["Bite", "teeth", [], []]]), "unknown reason"),
        (stored(skills=[["A", "dx", "A", 1, 9, -1, -1, False]] * 201), "at most 200"),
        (stored(skills=[["A", "dx", "A", 1, 9, 900, -1, False]]), "“A” do not fit this game's costs"),
        (stored(skills=[["A", "hp", "A", 1, 9, -1, -1, False]]), "“A” do not fit this game's costs"),
    ],
    ids=lambda text: text[:25],
)
def test_a_damaged_character_gets_a_notice(open_page, value, says):
    assert says in open_page(f"/point-buy?character={value}").text
