"""The Campaign page, and what a campaign does for the other pages."""

import json
import re

import pytest
from markupsafe import Markup

from core.campaign.house_rules import name_of
from core.house import files
from core.packing import pack
from tests.pointbuy.sheets import SIX_ON_DX, sheet
from ui.screen import qr_code

LUCKY = "/dice?tab=lucky&entry=rolls"


def rule(name, metres=10):
    return (
        f'name = "{name}"\n[[falling]]\nunit = "m"\ndead = "height > {metres}"\n'
        'summary = "Ours."\nsource = { book = "Us", checked = "house" }\n'
    )


def holding(*rules, **entries):
    return {"format": "1", **{f"house/{place}": text for place, text in enumerate(rules, 1)}, **entries}


def rule_names(page):
    return [name_of(text) for key, text in sorted(page.stored.items()) if key.startswith("house/")]


def upload(page, data, name="campaign.json"):
    page.app.file_uploader[0].set_value((name, data, "text/plain"))
    return page.run()


def file_of(entries):
    return json.dumps({"kind": "Reality Check campaign", "entries": entries}).encode()


def links(page):
    found = re.findall(r'<a href="\.(/[^"]*)">([^<]*)</a>', page.html)
    return {label: Markup(address).unescape() for address, label in found}


def test_it_lists_each_part_and_leads_to_it(open_page):
    views = {"view/falling/brp": "height=7+m", "copy/dice": "rolls=1", "copy-2/dice": "rolls=2", "map/1": ""}
    stored = holding(rule("<b>Grim</b>"), "name = ", game="fate", **views)
    page = open_page("/campaign", stored)
    assert page.settings.system == "fate"
    assert "&lt;b&gt;Grim" in page.html
    assert "House rule 2 cannot be used." in page.text
    assert "cannot show: map/1" in page.text
    falling = open_page(links(page)["Falling"], stored).settings
    assert (falling.system, falling.height) == ("brp", 7)
    assert open_page(links(page)["Dice (2)"], stored).settings.rolls == "2"
    assert page.stored == stored


def test_copies_are_removed_together_and_can_come_back(open_page):
    stored = holding(**{"view/dice": "rolls=1", "copy/dice": "rolls=2", "copy-2/dice": "rolls=3"})
    page = open_page("/campaign", stored).press("Remove the other versions")
    assert page.stored.keys() == {"format", "view/dice", "undo"}
    assert page.press("Undo").stored == stored


def test_a_file_is_added_to_what_is_here_and_that_can_be_undone(open_page):
    stored = holding(rule("Grim"), game="brp")
    page = upload(open_page("/campaign", stored), file_of(holding(rule("Grim", 20), "name = ", game="fate")))
    assert rule_names(page) == ["Grim", "Grim (2)"]
    assert page.settings.system == "brp"
    assert "House rules left out as damaged: 1" in page.text
    assert page.press("Undo").stored == stored


def test_a_file_replaces_what_clashes_if_asked_to(open_page):
    page = open_page("/campaign", holding(rule("Grim"), game="brp"))
    page.app.toggle[0].set_value(True)
    upload(page.run(), file_of(holding(rule("Grim", 20), game="fate")))
    assert (page.settings.system, page.settings.house) == ("fate", (rule("Grim", 20),))
    page.press("Undo")
    assert (page.settings.system, page.settings.house) == ("brp", (rule("Grim"),))


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"name = 1", "not a campaign file"),
        (file_of({"format": "2"}), "newer version"),
        (file_of(holding(*(rule(f"Rule {number}") for number in range(20)))), "holds 20 house rules"),
    ],
    ids=["other", "newer", "too many"],
)
def test_a_file_that_cannot_be_added_changes_nothing(open_page, data, says):
    page = upload(open_page("/campaign", holding(rule("Grim"))), data)
    assert says in page.text
    assert page.stored == holding(rule("Grim"))


def test_forgetting_leaves_nothing_stored_and_can_be_undone(open_page):
    stored = holding(rule("Grim"), game="brp", undo="[]")
    page = open_page("/campaign", stored).press("Yes, forget it all")
    assert (page.stored, page.settings.house, page.settings.system) == ({}, (), "dnd-5e")
    assert page.press("Undo").stored == stored


@pytest.mark.parametrize(
    ("stored", "problem", "says"),
    [
        ({}, "blocked", "storage is blocked"),
        (holding(game="brp"), "full", "storage is full"),
        ({"game": "brp"}, "", "It is damaged"),
        ({"format": "2", "game": "brp"}, "", "newer version"),
    ],
)
def test_trouble_with_storage_is_told_on_every_page_and_the_file_is_offered(open_page, stored, problem, says):
    assert says in open_page("/falling", stored, problem).text
    downloads = [
        one.proto.label for one in open_page("/campaign", stored, problem).app.get("download_button")
    ]
    assert downloads == ["Download campaign"] + ([] if problem else ["Download what cannot be opened"])


def test_acts_on_other_pages_are_undone_here_one_by_one(open_page):
    stored = holding(rule("First"), rule("Second"), game="brp")
    page = open_page("/house-rules", stored).press("Delete").press("Delete")
    assert rule_names(page) == []
    page = open_page("/campaign", page.stored)
    assert rule_names(page.press("Undo")) == ["Second"]
    assert rule_names(page.press("Undo")) == ["First", "Second"]
    assert "nothing more to undo" in page.text


def test_undo_beside_a_button_goes_more_than_one_step_deep(open_page):
    page = open_page("/house-rules", holding(rule("First"), rule("Second"))).press("Delete").press("Delete")
    assert page.press("Undo").press("Undo").settings.house == (rule("First"), rule("Second"))


def test_a_twenty_first_rule_is_refused_and_the_draft_stays(open_page):
    stored = holding(*(rule(f"Rule {number}") for number in range(20)))
    page = open_page("/house-rules", stored).change(tab="edit", draft={"falling": rule("One more")})
    page.press("Keep it")
    assert "20 house rules" in page.text
    assert len(rule_names(page)) == 20
    assert "One more" in page.settings.edited


def test_a_link_shows_its_own_view_and_changes_nothing(open_page):
    stored = holding(rule("Mine"), game="brp", units="metric", **{"view/falling/house-1": "height=7+m"})
    page = open_page(
        f"/falling?system=house-1&height=60&units=imperial&house={pack(rule('Theirs', 20))}", stored
    )
    assert (page.settings.game.name, page.settings.height, page.settings.units) == ("Theirs", 60, "imperial")
    assert "This link has the house rule “Theirs”" in page.text
    assert page.stored == stored
    assert rule_names(page.press("Add to my campaign")) == ["Mine", "Theirs"]
    assert page.settings.game.name == "Theirs"
    assert page.stored["game"] == "brp"


@pytest.mark.parametrize(
    ("button", "names"), [("Keep both", ["Grim", "Grim (2)"]), ("Replace mine", ["Grim"])]
)
def test_a_link_s_rule_with_the_name_of_mine(open_page, button, names):
    stored = holding(rule("Grim"))
    page = open_page(f"/falling?system=house-1&house={pack(rule('Grim', 20))}", stored).press(button)
    assert rule_names(page) == names
    assert page.settings.game.falling[0].dead == "height > 20"
    assert page.press("Undo").stored == stored
    assert page.settings.game.falling[0].dead == "height > 20"


def test_a_friend_s_upload_with_the_default_name_does_not_replace_mine(open_page):
    page = open_page("/house-rules", holding(rule("Our falling rule")))
    upload(page, files.for_download(rule("Our falling rule", 20)).encode(), "ours.toml")
    assert rule_names(page) == ["Our falling rule", "Our falling rule (2)"]


def test_a_link_s_work_waits_beside_mine_until_i_choose(open_page):
    stored = holding(**{"view/dice": "rolls=1+2+3"})
    assert open_page(f"{LUCKY}&rolls=7+8", stored).press("Show mine").settings.rolls == "1 2 3"
    page = open_page(f"{LUCKY}&rolls=7+8", stored)
    assert page.stored == stored
    assert page.press("Replace mine").stored["view/dice"] == "rolls=7+8"
    assert page.press("Undo").stored == stored


def test_a_new_visit_finds_the_game_units_rules_and_page_as_they_were_left(open_page):
    page = open_page("/falling", holding(rule("Grim")))
    for changes in ({"system": "brp"}, {"units": "imperial"}, {"height": 44}):
        page.change(**changes)
    home, falling = (open_page(link, page.stored).settings for link in ("/", "/falling"))
    assert (home.system, home.units, home.house) == ("brp", "imperial", (rule("Grim"),))
    assert falling.height == 44


@pytest.mark.parametrize(
    ("link", "mine", "elsewhere"),
    [
        (
            "/point-buy?system=gurps-4e",
            {"pools": {"budget": 77}, "floor": {"floor": 9}},
            {"system": "savage-worlds"},
        ),
        ("/point-buy?system=gurps-4e", {"skill": (("Bow", "DX", "A", "14", None),)}, {"system": "dnd-5e"}),
        (
            "/point-buy?system=dnd-5e&goal=price",
            {"array": dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 17)},
            {"system": "gurps-4e"},
        ),
        ("/skills?system=shadowrun-4e&variant=edge", {"traits": {"edge": 5}}, {"variant": "standard"}),
    ],
)
def test_a_game_s_settings_come_back_with_it(open_page, link, mine, elsewhere):
    page = open_page(link, {}).change(**mine)
    before = page.settings.to_link()
    back = {name: page.settings.values[name] for name in elsewhere}
    assert page.change(**elsewhere).change(**back).settings.to_link() == before


def test_an_imported_character_outlasts_the_session(open_page):
    page = upload(open_page("/point-buy?system=gurps-4e&tab=import", {}), sheet(SIX_ON_DX), "six.gcs")
    assert "can save 8 points" in open_page("/point-buy", page.stored).text


def test_rolls_too_long_for_a_link_are_kept(open_page):
    rolls = "12 " * 20_000
    page = open_page(LUCKY, {}).change(rolls=rolls)
    assert open_page("/dice", page.stored).settings.rolls == rolls


@pytest.mark.parametrize(
    ("link", "units", "height"),
    [
        ("/falling?system=dnd-5e", "imperial", 30),
        ("/falling?system=heavy-gear", "metric", 10),
        ("/falling?system=dnd-5e&height=8", "metric", 8),
    ],
)
def test_units_start_as_the_game_s_own_but_a_link_s_bare_measure_is_metric(open_page, link, units, height):
    settings = open_page(link, {}).settings
    assert (settings.units, settings.height) == (units, height)


@pytest.mark.parametrize("game", ["dnd-5e", "simantics-3d6"])
def test_switching_units_leaves_a_round_number(open_page, game):
    page = open_page(f"/falling?system={game}&height=12.5&units=metric", {}).change(units="imperial")
    assert page.settings.height == 41


def test_the_screen_s_qr_code_carries_the_rules_that_it_uses_and_no_others(open_page, monkeypatch):
    encoded = []
    monkeypatch.setattr(qr_code, "qr_code", lambda link: encoded.append(link) or ("", 1))
    stored = holding(*(rule(f"Rule {number}") for number in range(1, 10)))
    settings = open_page("/screen", stored).change(falling="house-8").settings
    qr_code.sheet_qr_code(settings, "http://table.test/screen?")
    scanned = open_page(encoded[-1])
    assert [text for text in scanned.settings.house if text] == [rule("Rule 8")]
    assert scanned.settings.entry("falling").game.name == "Rule 8"
