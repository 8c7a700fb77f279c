import pytest

from core.packing import pack


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("system=dnd-3.5&hp=60&fortitude=6&height=200&units=imperial", "of the time, and kills them 71.4%"),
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
        (
            "units=metric&tab=party&member=A&surface=water&unaided=on",
            "all fall 10 m into deep water and nobody helps",
        ),
        ("height=3000&tab=physics", "55.8 m/s at impact"),
        ("system=savage-worlds", "partly unverified"),
        # 4d6 reaches 12 in 986 of 1,296 rolls, from just over 9 m, which is 29.53 ft.
        ("system=brp&units=imperial&height=30&tab=pit&chance=50", "29.6 ft kills them 76.1% of the time"),
        ("system=brp&units=imperial", "9.9 29.6 108.3"),
        ("system=brp&units=metric", "3.1 9.1 33.1"),
        ("system=gurps-3e&height=10", "Damage: 10d6−20, at least 0."),
        ("system=heavy-gear&height=12", "(highest of 10d6 + extra 6s) × 12 . Extra 6s are the 6s"),
        (
            "system=shadowrun-4e&height=10",
            "7 − hits on 3d6, at least 0 . A hit is a die that shows 5 or more.",
        ),
        ("system=aberrant&height=30", "hits on 10d10 . A hit is a die that shows 7 or more."),
        ("system=simantics-3d10&height=15", "They die if 3d10 < 15."),
        ("system=savage-worlds&variant=adventure&surface=water", "Roll exploding d4, and call that dive."),
        # 9.14 m is short of 30 ft.
        ("system=dnd-3.5&height=9.144", "9.144 m kills 25.9%"),
        ("system=dnd-3.5&height=9.1439", "At 9.14 m (29.9997 ft) the damage is 2d6"),
        ("tab=pit&chance=99.99", "a chance of 99.99% or more"),
        ("units=imperial", "at no height up to 9,842 ft"),
        ("", "How steeply the curve rises is uncertain too"),
    ],
)
def test_answers(open_page, query, says):
    assert says in open_page(f"/falling?{query}").text


def test_the_toughest_hero_has_a_curve_up_to_the_highest_fall(open_page):
    page = open_page("/falling?system=rifts&hp=150&sdc=300&pe=40&height=3000")
    # Death is certain at 491 dice, which is 4,910 ft.
    assert "with your character 250 429.8 1,496.6" in page.text


def house(*lines):
    head = 'name = "Ours"\n[[falling]]\nsummary = "Ours."\nunit = "m"\nsource = { book = "Us", checked = "house" }'
    return "system=house-1&house=" + pack("\n".join([head, *lines]))


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("system=gurps-3e", ["10d6−20", "Damage is at least 0."]),
        ("system=heavy-gear", ["(highest of 10d6 + extra 6s) × 30", "Extra 6s are the 6s"]),
        ("system=aberrant", ["hits on 10d10", "A hit is a die that shows 7 or more."]),
        ("system=brp&units=imperial", ["10 3.05 2d6", "can kill from 9.9 ft, kills half from 29.6 ft"]),
        (
            house('damage = "min(2d6 * floor(height), 99)"', 'dead = "damage > 50"'),
            ["Average damage", "Damage, with the height in m:", "height rounded down", "99"],
        ),
    ],
)
def test_the_screen_gives_the_whole_roll(open_page, query, says):
    text = open_page(f"/screen?panel=falling&{query}").text
    assert [each for each in says if each not in text] == []


def test_a_rule_without_dice_has_nothing_to_roll(open_page):
    rule = house('dead = "height > 12"')
    assert "At 10 m there is nothing to roll." in open_page(f"/falling?{rule}").text
    assert "Dies if" not in open_page(f"/screen?panel=falling&{rule}").text


def test_a_members_name_stays_text(open_page):
    page = open_page("/falling?tab=party&member=<img src=x>**A**:3")
    assert "<img" not in page.html
    assert "<img src=x>**A**" in page.text


def test_the_slider_and_the_box_are_one_setting(open_page):
    page = open_page("/falling?system=heavy-gear&height=8")
    page.enter("falling-height", 9.0)
    assert "80.6%" in page.run().text
    page.enter("falling-height", 500.0)
    assert page.run().boxes["falling-height"]["span"] == [0, 600]


@pytest.mark.parametrize(
    ("tab", "says"),
    [
        ("falling", "doi:10.1177/1460408616689807"),
        ("falling", "doi:10.3390/ijerph17114163"),
        ("falling", "1.229%"),
        ("credits", "SRD 5.1"),
    ],
)
def test_sources(open_page, tab, says):
    assert says in open_page(f"/sources?tab={tab}").text
