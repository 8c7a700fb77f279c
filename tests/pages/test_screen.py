import csv
import re
from urllib.parse import urlencode

import pytest
from markupsafe import Markup

from core.dice import evaluate
from core.house.games import VACANT
from core.packing import pack, unpack
from core.rules.games import printed_games, topic_entries
from ui.screen.d6 import formula
from ui.screen.settings import RULE_PANELS, ScreenSettings
from ui.screen.sheet import panel_csv, sheet

NAME = "=<img src=x> **Pit** & [co](x)"
HOUSE = pack(f"""
name = "{NAME}"
[[falling]]
summary = "<script>Roll</script> 4d12."
unit = "m"
check = "4d12"
dead = "check < height + 11"
source = {{ book = "Our table", checked = "house" }}
""")


def rows(html, panel):
    """A panel's rows, by their first cell."""
    body = re.search(rf'id="panel-{panel}".*?<tbody>(.*?)</tbody>', html, re.DOTALL)[1]
    found = [
        [Markup(cell).striptags() for cell in re.findall(r"<t[hd].*?</t[hd]>", row)]
        for row in body.split("</tr>")
    ]
    return {row[0]: row[1:] for row in found if row}


def test_the_tables_are_those_of_the_srd(open_page):
    html = open_page("/screen?system=dnd-5e&units=imperial").html
    assert rows(html, "lifting")["15"][:3] == ["225", "450", "450"]
    # 2d6 reaches 4 in 33 of 36 rolls, and 8 in 15.
    assert rows(html, "falling")["20"][:4] == ["2d6", "7.0", "91.7", "41.7"]
    assert rows(html, "skills")["+5"] == ["100", "80", "55", "30", "5", "0"]
    assert rows(html, "missiles")["Longbow"][:2] == ["150", "600"]


def test_the_ceiling_columns_fly_the_real_weapon_as_far_as_the_game_allows(open_page):
    missiles = rows(open_page("/screen?system=dnd-5e&units=imperial").html, "missiles")
    assert missiles["Longbow"][3] == "218"  # 218.3 ft under 10 ft, by solve_ivp.
    assert missiles["Sling"][4:] == ["120", "120"]


def test_a_rule_in_feet_keeps_its_steps_in_metres(open_page):
    falls = rows(open_page("/screen?system=dnd-5e&units=metric").html, "falling")
    assert [falls[height][:2] for height in ("3.1", "9.2", "61")] == [
        ["10", "1d6"],
        ["30", "3d6"],
        ["200", "20d6"],
    ]


def test_the_victim_can_be_a_hero(open_page):
    page = open_page("/screen?system=dnd-5e&units=imperial&victim-hp=12")
    assert rows(page.html, "falling")["20"][2:4] == ["2.8", "0"]
    assert "a victim with Hit points 12" in page.text


def test_a_house_rule_is_on_the_screen_as_text_with_the_numbers_of_its_page(open_page):
    page = open_page(f"/screen?units=metric&{urlencode({'house': HOUSE})}")
    assert NAME in page.text
    assert "<img src=x" not in page.html
    assert "<script>" not in page.html
    roll, dies, *_ = rows(page.html, "falling")["15"]
    # 4d12 is symmetric about 26, which 1,156 of its 20,736 rolls give.
    assert (roll, dies) == ("4d12 < 26", f"{50 * (1 - 1156 / 20736):.1f}")
    assert f"15 m kills {dies}%" in open_page(f"/falling?system=house-1&height=15&house={HOUSE}").text


def test_the_game_s_own_rule_can_be_chosen_over_a_house_rule_and_follows_the_game(open_page):
    page = open_page(f"/screen?house={HOUSE}&skills=dnd-5e:advantage")
    page.app.button(key="dismiss-house").click().run()
    page.enter("screen-falling", "own")
    assert NAME not in page.run().text
    page.enter("screen-system", "gurps-4e")
    assert [page.run().settings.entry(topic).key for topic in ("falling", "skills")] == ["gurps-4e"] * 2


def test_missing_rules_and_unverified_ones_are_named(open_page):
    page = open_page("/screen?system=aberrant")
    assert "no rule for missiles" in page.text
    assert re.search(r"Falling\s+partly unverified", page.text)


def test_only_the_chosen_panels_are_drawn(open_page):
    assert re.findall(r'id="panel-(\w+)"', open_page("/screen?panel=d6&panel=falling").html) == [
        "falling",
        "d6",
    ]
    assert "panel-d6" not in open_page("/screen").html
    assert "Choose a table" in open_page("/screen?panel=").text


@pytest.mark.parametrize("topic", RULE_PANELS)
def test_every_rule_makes_a_panel(topic):
    for position, key in enumerate(topic_entries(printed_games(), topic)):
        link = {"panel": [topic], topic: [key], "units": [("metric", "imperial")[position % 2]]}
        settings, notices = ScreenSettings.from_link(link)
        cells = [cell for row in rows(sheet(settings, ""), topic).values() for cell in row]
        assert not notices
        assert len(cells) > 8
        assert not {"nan", "inf", "as above"} & set(cells), key


@pytest.mark.parametrize("sides", [8, 10, 12, 20, 100])
def test_each_formula_for_a_die_is_fair(sides):
    roll = evaluate(formula(sides).replace("×", "*").replace("−", "-"))
    assert roll.outcomes.tolist() == list(range(1, sides + 1))
    assert roll.chances == pytest.approx(1 / sides)


def test_a_panel_exports_as_csv(open_page):
    settings = open_page("/screen?system=dnd-3.5&units=imperial").settings
    rows = list(
        csv.DictReader(
            panel_csv(settings, "lifting", settings.entry("lifting")).decode("utf-8-sig").splitlines()
        )
    )
    assert next(row for row in rows if row["Strength"] == "13")["Weight (lb): Lift"] == "300"


def test_a_house_rule_that_ignores_the_height_has_every_row(open_page):
    house = pack("""
        name = "Flat"
        [[falling]]
        summary = "Any fall does d4."
        unit = "m"
        damage = "d4"
        dead = "damage = 4"
        source = { book = "Our table", checked = "house" }
    """)
    falls = rows(open_page(f"/screen?units=metric&house={house}").html, "falling")
    assert [falls[height][:3] for height in ("2", "60")] == [["d4", "2.5", "25"]] * 2


def test_a_screen_seen_before_takes_up_a_new_house_rule_and_lets_a_deleted_one_go():
    first, second = (unpack(HOUSE).replace(NAME, name) for name in ("First", "Second"))
    screen = ScreenSettings.from_link({})[0].changed(house=(first,))
    assert screen.entry("falling").name == "First"
    assert screen.changed(house=(first, second)).entry("falling").name == "Second"
    chosen = screen.changed(house=(first, second)).changed(falling="house-1")
    assert chosen.changed(units="imperial", system="bx").entry("falling").name == "First"
    assert chosen.changed(house=(VACANT, second)).entry("falling").name == "Second"
    assert chosen.changed(house=()).entry("falling").name == "D&D 5e"


def test_exploding_dice_are_put_into_words(open_page):
    house = pack(unpack(HOUSE).replace('"4d12"', '"3d10!"'))
    assert (
        rows(open_page(f"/screen?units=metric&house={house}").html, "falling")["10"][0]
        == "exploding 3d10 < 21"
    )
