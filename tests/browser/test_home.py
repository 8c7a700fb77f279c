import re

from playwright.sync_api import expect

from benchmarks import driving
from tests.browser.navigating import go_to


def test_a_phone_s_first_screen_says_what_this_is_and_shows_the_chart(visit):
    page = visit("/", width=390)
    expect(page.get_by_text("over real-world data")).to_be_in_viewport(ratio=1)
    expect(page.locator(".rc-plot").first).to_be_in_viewport(ratio=1)
    assert page.locator(".stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")


def test_a_game_chosen_in_the_report_card_is_yours_everywhere(visit):
    page = visit("/")
    page.get_by_role("link", name="Heavy Gear", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("How real is Heavy Gear?", timeout=30_000)
    page.wait_for_url("**system=heavy-gear**")
    go_to(page, "Lifting")
    expect(page.locator(".rc-answer").first).to_contain_text("Heavy Gear:")


def test_a_finding_opens_in_the_same_tab_under_a_sub_path(visit):
    with driving.server("--server.baseUrlPath=games/check") as address:
        page = visit(f"{address}/games/check?units=imperial")
        page.locator(".rc-finding", has_text="from any height").get_by_role("link").click()
        expect(page).to_have_url(re.compile(r"/games/check/falling\?system=aberrant"))
        expect(page.locator(".stMain .rc-answer")).to_contain_text("150 ft kills 1.2%", timeout=30_000)
        assert len(page.context.pages) == 1
        page.go_back()
        page.locator(".rc-ways").get_by_role("link", name="GM screen").click()
        expect(page.locator(".rc-sheet header")).to_contain_text("in ft and lb", timeout=30_000)


def test_a_grade_opens_on_its_row_in_sight(visit):
    page = visit("/game?system=gurps-4e", width=390)
    page.get_by_title("Falling in GURPS 4e").click()
    expect(page.locator(".rc-yours", has_text="SimAntics gave")).to_be_in_viewport(ratio=0.9, timeout=30_000)


def test_the_first_screen_leads_to_the_report_card(visit):
    page = visit("/", width=390)
    page.get_by_role("link", name="See where yours goes wrong").click()
    expect(page.get_by_role("heading", name="The report card")).to_be_in_viewport()
