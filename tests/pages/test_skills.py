import csv
import io
from urllib.parse import parse_qs

import pytest

from core.packing import pack
from core.rules.games import entries, printed_games
from core.rules.skills import SkillRule
from core.skills.alignment import aligned
from ui.skills import charts, comparison
from ui.skills.heatmap import heat_table
from ui.skills.settings import SkillSettings
from ui.skills.tabs import TABS

HOUSE = """
name = "<b>Ours</b>"
[[skills]]
summary = "A d12, with a bad patch."
skill = {{ label = "<i>Knack", default = 3, min = 0, max = 6 }}
difficulty = {{ label = "Target", default = 8, min = 2, max = 16 }}
roll = "{}"
source = {{ book = "Ours", checked = "house" }}
"""


def house(roll):
    return f"house={pack(HOUSE.format(roll))}"


def settings_of(query):
    settings, notices = SkillSettings.from_link(parse_qs(query))
    assert not notices
    return settings


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("system=shadowrun-4e&skill=6&difficulty=2", "you succeed 64.9% of the time"),
        ("system=gurps-4e&skill=13", "you succeed 83.8% of the time"),
        ("system=dnd-5e&variant=advantage&skill=0&difficulty=15", "you succeed 51.0% of the time"),
        ("system=blades&skill=3", "partial success 45.4%"),
        ("system=shadowrun-4e&skill=20&difficulty=1", "you succeed >99.9% of the time"),
        ("system=shadowrun-4e&skill=3", "7.4% with dice pool 3, but 13.2% with 4"),
        ("system=shadowrun-3e&difficulty=6&tab=quirks", "target number 6 and 7 both give 51.8%"),
        ("system=dnd-5e&skill=5&tab=set&wanted=70", "set DC 12"),
        (
            "system=dnd-5e&skill=5&difficulty=13&tab=translate",
            "is dice pool 6, 2+ hits needed in Shadowrun 4e",
        ),
        (
            "system=shadowrun-4e&skill=10&foe-skill=10&tab=opposed",
            "you win 40.6% of the time. unverified You win Tie 18.8%",
        ),
        ("system=dnd-3.5&skill=8&foe-skill=5&tab=opposed", "you win 66.0%"),
        (
            "system=coc-7e&skill=60&foe-skill=40&tab=opposed",
            "you win 52.5% of the time. You win Both fail 24.0%",
        ),
        ("system=cepheus&characteristic=8&foe-characteristic=6&tab=opposed", "you win 55.6%"),
        (
            "system=savage-worlds&skill=0&modifier=-2&foe-skill=0&foe-modifier=-2&tab=opposed",
            "you win 17.1% of the time when you act",
        ),
        (
            "system=savage-worlds&skill=0&modifier=-2&foe-skill=0&foe-modifier=-2&foe-acts=on&tab=opposed",
            "82.9% of the time when you resist",
        ),
        ("system=gurps-4e&skill=14&difficulty=-4&foe-skill=12&tab=opposed", "you win 27.9%"),
        (
            "system=dnd-5e&variant=advantage&skill=7&tab=opposed",
            "+7 (advantage), against an opponent with skill bonus +5 (one d20), you win 73.6%",
        ),
        ("system=engel", "Engel has no numbers"),
        (
            "system=dnd-5e&skill=5&difficulty=11&real=elo",
            "75.0% is about how often an NFL team wins with an Elo lead of 191",
        ),
        ("system=gurps-4e&skill=99&difficulty=-2", "“skill=99” was left out"),
    ],
)
def test_a_link_gives_its_answer(open_page, query, expected):
    assert expected in open_page(f"/skills?{query}").text


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(
    "query", ["system=marvel", "system=engel", f"system=house-1&{house('d2 = 1')}"], ids=range(3)
)
def test_every_tab_opens(open_page, tab, query):
    page = open_page(f"/skills?{query}&tab={tab}")
    assert "How this is computed" in page.text
    assert "<i>Knack" not in page.html
    assert "<b>Ours" not in page.html


def test_the_opponent_keeps_their_way_of_rolling_when_you_change_yours():
    settings = settings_of("system=dnd-5e&foe-variant=disadvantage").changed(variant="advantage")
    assert settings.foe_variant == "disadvantage"


def test_a_house_rule_s_quirk_is_pointed_out(open_page):
    page = open_page(f"/skills?system=house-1&{house('d12 + skill - 2 * (skill = 4) >= difficulty')}")
    assert "At target 8, it is 66.7% with <i>Knack 3, but 58.3% with 4" in page.text


def test_an_outcome_is_not_called_certain_while_another_can_happen(open_page):
    # Thirty dice all show 1 once in 6^30 rolls, which a float cannot take from 1.
    roll = r"if 30d6 > 30 then \"success\" else \"fumble\""
    text = open_page(f"/skills?system=house-1&{house(roll)}").text
    assert "you succeed >99.9% of the time" in text
    assert "success >99.9% fumble <0.1%" in text


def test_a_house_rule_that_cannot_be_computed_spoils_no_other(open_page):
    page = open_page(f"/skills?tab=games&{house('d6 > 1 / skill')}")
    assert "This can divide by zero" in page.text
    assert "Blades in the Dark" in page.text


def test_the_suggested_difficulty_can_be_used(open_page):
    page = open_page("/skills?system=dnd-5e&skill=5&tab=set&wanted=70")
    page.app.button(key="skills-use").click()
    assert "DC 12, you succeed 70.0%" in page.run().text


def test_advantage_keeps_the_numbers_and_another_game_resets_them():
    settings = settings_of("system=dnd-5e&skill=7&difficulty=20")
    assert settings.changed(variant="advantage").case.items() >= {"skill": 7, "difficulty": 20}.items()
    assert settings.changed(system="shadowrun-4e").case == {"skill": 6, "difficulty": 2}


@pytest.mark.parametrize("key", entries(printed_games(), SkillRule))
def test_each_rule_s_link_round_trips_and_its_charts_hold_your_curve(key):
    game, _, variant = key.partition(":")
    settings = settings_of(f"system={game}&variant={variant}")
    again, notices = SkillSettings.from_link(settings.to_link())
    assert (again.values, notices) == (settings.values, [])
    for across in ("difficulty", "skill"):
        chart = charts.curves_chart(settings.changed(across=across), settings.entry)
        (yours,) = (trace for trace in chart.traces if trace.get("line", {}).get("width") == 3)
        assert yours["y"][yours["x"].index(settings.case[across])] == pytest.approx(settings.chance, abs=1e-6)


def test_the_csv_has_the_columns_that_the_page_leaves_out():
    settings = settings_of("system=rifts")
    table = heat_table(settings)
    rows = list(csv.DictReader(io.StringIO(table.csv().decode("utf-8-sig"))))
    assert "−13%" not in table.headings
    assert (rows[59]["Skill %"], rows[59]["Modifier −13% (%)"]) == ("60", "47")


def test_five_tabs_hold_every_view():
    assert len({tab.group or tab.label for tab in TABS.values()}) == 5


def test_the_titles_state_what_a_d20_does():
    # With +5, DC 16 needs an 11 and DC 26 a 21. Against DC 15, +4 needs an 11 and +14 a 1.
    settings = settings_of("system=dnd-5e&skill=5&difficulty=15")
    entry = settings.entry
    assert charts.curves_chart(settings, entry).title.endswith("falls from 50.0% at DC 16 to 0% at DC 26")
    by_skill = charts.curves_chart(settings.changed(across="skill"), entry)
    assert by_skill.title.endswith("rises from 50.0% at skill bonus +4 to 100% at skill bonus +14")
    assert charts.gain_chart(settings, entry).title.endswith(
        "adds 5.0 percentage points, for as long as it helps"
    )
    beside = comparison.aligned_chart(settings, [(entry, aligned(entry.rule, settings.case))])
    assert beside.title == "At DC 26, D&D 5e gives 0%, where real people would have 6% to 15%"


@pytest.mark.parametrize(("across", "even", "hard"), [("difficulty", 16, 26), ("skill", 9, -1)])
def test_the_main_chart_lays_the_real_curve_over_yours(across, even, hard):
    # A d20 falls from 75% to 25% in ten steps, and ten steps past even, Elo gives 1 in 10.
    settings = settings_of(f"system=dnd-5e&skill=5&difficulty=20&real=elo&across={across}")
    real = next(
        trace for trace in charts.curves_chart(settings, settings.entry).traces if "Elo" in trace["name"]
    )
    chances = dict(zip(real["x"], real["y"], strict=True))
    assert [chances[even], chances[hard]] == pytest.approx([0.5, 0.1], abs=1e-4)


def test_the_title_quotes_no_chance_from_another_character_s_curve():
    # One die never has an even chance of a hit, so the chart falls back on a pool of two.
    settings = settings_of("system=shadowrun-4e&skill=1")
    curves = [(settings.entry, aligned(settings.entry.rule, settings.case))]
    assert "%" not in comparison.aligned_chart(settings, curves).title
