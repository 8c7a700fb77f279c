import re

import pytest
from playwright.sync_api import expect

from benchmarks import driving
from core.packing import pack
from core.rules.games import printed_games
from ui.screen.settings import ScreenSettings
from ui.screen.sheet import sheet

PX_PER_MM = 96 / 25.4
# Inside the margins, A4 is the narrower and Letter the shorter.
NARROWEST, SHORTEST = round(190 * PX_PER_MM), 259 * PX_PER_MM
WORDS = "Widely Wandering Woolly Mammoths Make Many Mistakes"


def trait(key, low, high):
    return f'{key} = {{ label = "{WORDS}", default = {low}, min = {low}, max = {high} }}\n'


def rule(topic, body):
    source = f'source = {{ book = "{WORDS * 9}", checked = "house" }}'
    return f'[[{topic}]]\nname = "{WORDS}"\nsummary = "{WORDS * 40}"\n{source}\n{body}\n'


# A house rule with as many rows, columns and words as a file may have.
BIGGEST = (
    f'name = "{WORDS} {"W" * 28}"\n'
    + rule(
        "lifting",
        'unit = "kg"\nlift = "1000 * strength * d6"\n'
        + "".join(f'{key} = "99999 * strength"\n' for key in ("carry", "overhead", "drag"))
        + "".join(f'loads."{WORDS} {n}" = "99999 * strength"\n' for n in range(6))
        + "".join(f'extra_rows."{n} {WORDS}" = {{ strength = 5 }}\n' for n in range(20))
        + trait("strength", 1, 22)
        + "".join(trait(f"traits.t{n}", 1, 9) for n in range(4)),
    )
    + rule(
        "falling",
        'unit = "yd"\ndamage = "(min(floor(height), 20))d6 + d4 + 1000"\ndead = "damage > 1050"\ndown = "1"\n'
        + "".join(trait(f"victim.t{n}", 1, 9) for n in range(6)),
    )
    + rule(
        "skills",
        'roll = "3d20 + skill >= difficulty"\n'
        + trait("skill", 1, 45)
        + trait("difficulty", 30, 51)
        + "".join(trait(f"traits.t{n}", 1, 9) for n in range(6)),
    )
)


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def cut_panels(page):
    """The panels that are wider than their column, or taller than a page."""
    return page.evaluate(
        """(tallest) => [...document.querySelectorAll('.rc-panels section')].filter((panel) =>
            panel.getClientRects().length > 1 || panel.offsetHeight > tallest
                || panel.scrollWidth > panel.clientWidth + 1
        ).map((panel) => panel.id)""",
        SHORTEST,
    )


@pytest.mark.parametrize("units", ["metric", "imperial"])
def test_every_game_prints_whole_on_two_pages_at_most(visit, units):
    page = visit("/screen", width=NARROWEST)
    page.emulate_media(media="print")
    house = [pack(BIGGEST)]
    links = [{"system": [game.id]} for game in printed_games()] if units == "metric" else []
    links += [{"system": [game.id], "house": house} for game in printed_games() if game.missiles]
    links += [{"system": ["house-1"], "house": house}, {"panel": ["lifting", "d6"], "house": house}]
    for link in links:
        settings, notices = ScreenSettings.from_link(link | {"units": [units]})
        assert not notices
        # Loading each view would take four times as long.
        page.locator(".rc-sheet").evaluate(
            "(host, html) => { host.innerHTML = html }", sheet(settings, "https://example.org/screen?")
        )
        assert cut_panels(page) == [], settings.system
        counts = [pages_in(page.pdf(format=paper)) for paper in ("A4", "Letter")]
        assert set(counts) <= {1, 2}, settings.system


def test_it_prints_in_black_and_white_without_controls_from_the_dark_theme(visit, server):
    on_the_wifi = server.replace("127.0.0.1", driving.PLAIN_HOST)
    page = visit(f"{on_the_wifi}/screen?system=gurps-4e", color_scheme="dark")
    page.evaluate("() => { window.print = () => { window.printed = true } }")
    page.get_by_role("button", name="Print", exact=True).click()
    assert page.evaluate("window.printed")
    page.emulate_media(media="print")
    expect(page.locator("button:visible, input:visible, a:visible:not(.rc-book a)")).to_have_count(0)
    expect(page.locator(".rc-book a").first).to_have_css("text-decoration-line", "none")
    expect(page.get_by_alt_text("QR code of this screen")).to_be_visible()
    inks, papers = (
        page.evaluate(
            """(key) => [...new Set([...document.querySelectorAll('.rc-sheet *, .stApp, body')]
                .filter((part) => part.checkVisibility()).map((part) => getComputedStyle(part)[key]))]""",
            key,
        )
        for key in ("color", "backgroundColor")
    )
    assert set(inks) == {"rgb(0, 0, 0)", "rgb(51, 51, 51)"}
    assert set(papers) == {"rgb(255, 255, 255)", "rgb(238, 238, 238)", "rgba(0, 0, 0, 0)"}


def test_a_sheet_from_this_computer_says_how_to_get_a_code_and_prints_neither(visit):
    page = visit("/screen")
    expect(page.get_by_text("reality-check --lan")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.get_by_text("reality-check --lan")).to_be_hidden()
    expect(page.locator(".rc-sheet img")).to_have_count(0)


@pytest.mark.parametrize(
    "address", ["", "falling", "lifting", "skills", "point-buy", "missiles", "dice", "house-rules"]
)
def test_other_pages_print_without_navigation_or_controls(visit, address):
    page = visit(f"/{address}")
    page.emulate_media(media="print")
    controls = page.locator("button:not(th button), input:not(.rc-fields *), .st-key-navigation").filter(
        visible=True
    )
    expect(controls).to_have_count(0)
    expect(page.locator(".rc-chart").first).to_be_visible()


def test_on_a_phone_each_panel_is_one_tap_away(visit):
    page = visit("/screen?system=dnd-3.5&units=imperial", width=390)
    assert page.locator(".stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")
    for name, row in (("Missiles", "Heavy crossbow"), ("Falling", "3d6")):
        page.locator(".rc-sheet nav").get_by_role("link", name=name).click()
        driving.settle(page)
        expect(page.locator(".rc-grid").get_by_text(row, exact=True)).to_be_in_viewport()
    assert "system=dnd-3.5" in page.url
