"""What Jumping, Running and Breath say."""

import pytest

from ui.jumping.charts import gap_chart
from ui.jumping.settings import JumpingSettings
from ui.running.settings import RunningSettings


@pytest.mark.parametrize(
    ("link", "says"),
    [
        (
            "/jumping?system=dnd-5e&strength=13&units=imperial",
            ["they jump 13 ft, after a run of 10 ft", "Yes clears 10 ft"],
        ),
        (
            "/jumping?system=dnd-5e&strength=13&units=metric&gap=3.97",
            ["Strength 13 jumps 3.96 m", "No clears 3.97 m"],
        ),
        (
            "/jumping?system=dnd-3.5&strength=14&jump=standing-long&gap=6&units=imperial",
            ["d20+2 against DC 12", "55.0% clears 6 ft", "6.5 ft from standing"],
        ),
        (
            "/jumping?system=dnd-3.5&pc=Brom:strength=18&pc=Ann:strength=8",
            ["37.5% all clear 10 ft", "Brom 75.0% Ann 50.0%"],
        ),
        (
            "/jumping?system=dnd-5e&jump=high&tab=ranking",
            ["against 8 ft for the men's record", "No real sample"],
        ),
        ("/jumping?system=coc-7e&jump=high", ["has no rule here for a running high jump"]),
        ("/jumping?system=fate", ["We have no jumping rule for Fate"]),
        (
            "/running?system=dnd-5e&units=imperial",
            [
                "Dash for 60 ft a round",
                "6.8 mph",
                "Caught in round 3",
                "has Speed 40 ft, and starts 60 ft behind",
            ],
        ),
        (
            "/running?system=dnd-5e&pursuer=30&tab=chase",
            ["Yes still ahead after 2 minutes", "35 Caught in round 6 100%"],
        ),
        ("/running?system=dnd-5e&pc=Monk:speed=45&pc=Dwarf:speed=25", ["1 of 2", "Dwarf caught in round 2"]),
        (
            "/breath?system=dnd-3.5&constitution=10",
            ["No roll for 20 rounds. Then Constitution checks", "2 min 18 s to die"],
        ),
        (
            "/breath?system=dnd-3.5&length=180&units=imperial",
            ["It takes 12 rounds", "27.5% arrives conscious"],
        ),
        ("/breath?system=dnd-5e&water=cold", ["20 s real average", "men in cold water"]),
        # Catching up takes the best roll against the worst in all 20 rounds.
        ("/running?system=savage-worlds&pursuer=6&lead=600&units=imperial", [">99.9% still ahead"]),
        ("/breath?system=coc-7e", ["We have no swimming speed"]),
    ],
)
def test_what_the_page_says(open_page, link, says):
    text = open_page(link).text
    assert [words for words in says if words not in text] == []


def test_a_miss_links_to_that_characters_fall(open_page):
    page = open_page("/jumping?system=dnd-5e&units=imperial&drop=40&pc=Ann:hp=9:strength=8&who=Ann")
    link = page.html.partition('If they miss: <a href=".')[2].partition('"')[0].replace("&amp;", "&")
    fall = open_page(link)
    assert (fall.settings.height, fall.settings.character_name, fall.settings.traits["hp"]) == (40, "Ann", 9)
    assert "4d6" in fall.text


def test_the_gap_is_drawn_to_scale():
    settings, _ = JumpingSettings.from_link({"strength": ["13"], "gap": ["15"], "units": ["imperial"]})
    chart = gap_chart(settings)
    assert chart.title.split() == ["The", "jump", "falls", "2", "ft", "short"]
    assert [(shape["x1"], other["x0"]) for shape, other in [chart.shapes]] == [(0, 15)]
    arc = chart.traces[-1]
    assert dict(zip(arc["x"], arc["y"], strict=True))[13] == pytest.approx(0, abs=1e-9)
    assert chart.layout["yaxis"]["scaleanchor"] == "x"


def test_a_width_does_not_become_a_height_and_a_pursuer_stays_in_its_game():
    jumping, _ = JumpingSettings.from_link({"gap": ["12"], "units": ["imperial"]})
    assert [jumping.changed(jump=jump).gap for jump in ("standing-long", "high")] == [12, 3]
    running, _ = RunningSettings.from_link({"pursuer": ["15"]})
    assert [running.changed(system=game).pursuer for game in ("dnd-3.5", "gurps-4e")] == [15, 6]


def test_the_screen_has_a_panel_for_each_on_request(open_page):
    assert "Running long" not in open_page("/screen?system=dnd-3.5").text
    text = open_page(
        "/screen?system=dnd-3.5&units=imperial&panel=jumping&panel=running&panel=breath&jumper-jump-ranks=4"
    ).text
    # Strength 14 with 4 ranks typically rolls 17; Speed 40 runs 160 ft; Constitution 14 holds for 28 rounds.
    assert [row for row in ("14 17 8.5 4.2 2.1", "40 160 18.1 12.3", "14 28 29 31") if row not in text] == []
