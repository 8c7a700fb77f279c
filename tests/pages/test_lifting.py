import pytest

from core.packing import pack
from core.rules.games import entries, printed_games
from core.rules.lifting import LiftingRule
from ui.lifting.charts import percentile_chart
from ui.lifting.settings import LiftingSettings
from ui.lifting.tabs import TABS


def house(*lines):
    head = 'name = "<b>Ours"\n[[lifting]]\nsummary = "Ours."\nunit = "kg"\nsource = { book = "Us", checked = "house" }'
    return "system=house-1&house=" + pack("\n".join([head, *lines]))


def chart_of(**link):
    settings, notices = LiftingSettings.from_link({name: [text] for name, text in link.items()})
    assert not notices
    return percentile_chart(settings)


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("system=dnd-3.5&strength=13&units=imperial", "Strength 13 lifts 300 lb , more than 90.4% of adults"),
        ("system=shadowrun-4e", "From the worst roll to the best: 45–135 kg"),
        ("strength=30", "more than 99.9% of adults"),
        ("strength=3&people=lifters", "less than 99.9% of competitive lifters"),
        ("system=gurps-4e&strength=13&units=imperial", "ST 13 lifts 272 lb , more than"),
        (
            "system=adnd-2e&units=imperial",
            "115 lb overhead, and so at least that off the ground. That outlifts at least",
        ),
        ("system=adnd-2e&tab=loads", "Outlifts real adults, at least"),
        # 330 lb is 149.6855 kg.
        ("strength=11&tab=odds&weight=150", "Strength 11 lifts 149.6 kg"),
        ("strength=11&tab=odds&weight=150", "lift 150 kg? No the limit is 149.6 kg"),
        ("strength=11&tab=odds&weight=149.6854821", "lift 149.685 kg? Yes the limit is 149.685 kg"),
        ("system=shadowrun-4e", "15 × (3 + hits on 6d6) kg"),
        ("system=aberrant", "unofficial stand-in"),
        ("system=marvel&strength=5&units=imperial&tab=odds&weight=2000", "6.0% on one roll"),
        ("system=dnd-3.5&tab=odds&weight=91", "No the limit is 90.7 kg"),
        # 30 lb for each of 18 points is 244.94 kg.
        ("system=dnd-5e&tab=party&member=Bob:18&weight=245", "Chance of 245 kg Bob Strength 18 244.9 0%"),
        ("system=dnd-4e&units=imperial&tab=you&deadlift=125", "6 to 7 in D&D 4e, to lift the same"),
        ("people=male-lifters&tab=you&deadlift=227.5", "more than 50.0% of male competitive lifters"),
        ("era=2011&units=imperial", "Half of adults can deadlift 129 lb"),
        ("system=dnd-3.5&roll=4d6kh3", "Your roll, 4d6kh3"),
        ("system=dnd-3.5&roll=3d6x", "The roll “3d6x” cannot be used"),
        ("system=coc-7e&tab=party", "Call of Cthulhu 7e has no rule that turns a score into a weight"),
        (house("lift = { 3 = 30, 10 = 70 }"), "<b>Ours : Strength 10 lifts 70 kg"),
    ],
)
def test_what_the_page_says(open_page, query, says):
    assert says in open_page(f"/lifting?{query}").text


def test_the_party_and_the_portcullis(open_page):
    text = open_page("/lifting?system=dnd-3.5&units=imperial&tab=party&weight=600&member=A:15&member=B:").text
    assert "No the strongest alone Yes all together 600 lb" in text
    assert "Adding their lifts is our assumption" in text
    assert "the game's own rule" in open_page("/lifting?system=new-wod&tab=party&member=A&member=B").text


@pytest.mark.parametrize("system", ["marvel", "adnd-2e", "fate"])
@pytest.mark.parametrize("tab", TABS)
def test_every_tab_draws_for_each_kind_of_game(open_page, system, tab):
    assert "rc-notice" not in open_page(f"/lifting?system={system}&tab={tab}&readings=on").html


def test_a_house_rule_that_fails_for_one_character_says_so(open_page):
    rule = house(
        'lift = "strength / abs(size)"', 'traits.size = { label = "Size", default = 1, min = -1, max = 3 }'
    )
    assert "cannot be worked out" in open_page(f"/lifting?{rule}&size=0").text


def test_a_roll_for_scores_follows_only_to_a_game_with_the_same():
    settings, _ = LiftingSettings.from_link({"system": ["dnd-3.5"], "roll": ["4d6kh3"]})
    assert [settings.changed(system=game).roll for game in ("dnd-4e", "marvel")] == ["4d6kh3", ""]


def test_a_score_follows_only_to_a_game_on_the_same_scale():
    settings, _ = LiftingSettings.from_link({"system": ["dnd-3.5"], "strength": ["13"]})
    assert [settings.changed(system=game).traits["strength"] for game in ("dnd-4e", "shadowrun-4e")] == [
        13,
        3,
    ]


def test_the_chart_tells_an_overhead_lift_and_a_rolled_one_apart():
    chart = chart_of(system="shadowrun-5e", compare="adnd-2e")
    assert {"AD&D 2e ▲ overhead", "Shadowrun 5e, 9 rolls in 10"} <= {key["name"] for key in chart.legend}
    assert {"Men's record, 2025: 510\u00a0kg", "Women's record, 2023: 318\u00a0kg"} <= {
        note["text"] for note in chart.annotations
    }


def test_sources_names_every_rule(open_page):
    text = open_page("/sources?tab=lifting").text
    assert all(entry.full_name in text for entry in entries(printed_games(), LiftingRule).values())
    assert "OpenPowerlifting" in text
