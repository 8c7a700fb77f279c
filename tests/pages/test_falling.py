import pytest


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("system=dnd-3.5&hp=60&fortitude=6&height=200&units=imperial", "200 ft kills your character 71.4%"),
        ("system=aberrant&height=29", "kills 0% of"),
        ("system=heavy-gear&height=3000", "kills >99.9% of"),
        ("system=dnd-4e&height=10&units=imperial", "kills 100% of"),
        ("system=rifts&variant=blog&height=389&units=imperial", "kills 0% of"),
        ("system=7th-sea", "We have no falling rule for 7th Sea"),
        ("system=heavy-gear&surface=water", "no case for “Deep water”"),
        ("system=dnd-5e&hp=60&tab=pit&chance=25&units=imperial", "160 ft drops them"),
        (
            "system=dnd-3.5&height=30&units=imperial&tab=party&member=A:3&member=B:3",
            "45.1% that somebody dies",
        ),
        ("system=dnd-5e&height=9&units=imperial&tab=damage", "At 9 ft the damage is 0 . "),
        ("tab=pit&chance=25", "the shallowest pits with a chance of 25% or more"),
        ("tab=pit&chance=0", "The first height with any chance"),
        ("tab=party&member=A&surface=water&unaided=on", "all fall 10 m into deep water and nobody helps"),
        ("height=3000&tab=physics", "55.8 m/s at impact"),
        ("system=savage-worlds", "partly unverified"),
    ],
)
def test_answers(open_page, query, says):
    assert says in open_page(f"/falling?{query}").text


def test_the_toughest_hero_has_a_curve_up_to_the_highest_fall(open_page):
    page = open_page("/falling?system=rifts&hp=150&sdc=300&pe=40&height=3000")
    # Death is certain at 491 dice, which is 4,910 ft.
    assert "with your character 250 429.8 1,496.6" in page.text


def test_a_members_name_stays_text(open_page):
    page = open_page("/falling?tab=party&member=<img src=x>**A**:3")
    assert "<img" not in page.html
    assert "<img src=x>**A**" in page.text


def test_the_slider_and_the_box_are_one_setting(open_page):
    page = open_page("/falling?system=heavy-gear&height=8")
    page.app.slider(key="falling-height-slider").set_value(9.0)
    assert "80.6%" in page.run().text
    page.app.number_input(key="falling-height").set_value(500.0)
    assert page.run().app.slider(key="falling-height-slider").value == 500


@pytest.mark.parametrize(
    ("tab", "says"),
    [("falling", "doi:10.1177/1460408616689807"), ("falling", "1.229%"), ("credits", "SRD 5.1")],
)
def test_sources(open_page, tab, says):
    assert says in open_page(f"/sources?tab={tab}").text
