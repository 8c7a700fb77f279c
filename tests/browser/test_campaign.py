"""The campaign in a browser's real storage."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle
from tests.browser import navigating
from tests.browser.test_house_rules import downloaded, keep_as
from tests.pointbuy.sheets import SIX_ON_DX, sheet

BLOCK = """Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })"""
FILL = """() => {
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
        try { localStorage.setItem(`other-${key}`, "x".repeat(size)); } catch { size /= 2; }
    }
}"""


def stored(page):
    items = page.evaluate("({ ...localStorage })").items()
    return {
        key.removeprefix("reality-check/"): text for key, text in items if key.startswith("reality-check/")
    }


def store(page, entries):
    page.evaluate(
        "(all) => { for (const key in all) localStorage[`reality-check/${key}`] = all[key] }", entries
    )


def go_to(page, title):
    navigating.go_to(page, title)
    page.wait_for_function("(title) => document.title.startsWith(title)", arg=title)
    settle(page)


def set_height(page, height):
    page.get_by_label("Height (ft), typed").fill(str(height))
    page.keyboard.press("Enter")
    expect(page.locator(".stMain .rc-answer")).to_contain_text(f"{height} ft")


def downloaded_entries(page, label, folder):
    go_to(page, "Campaign")
    return json.loads(downloaded(page, page.get_by_role("button", name=label).first, folder).read_bytes())[
        "entries"
    ]


def test_looking_around_stores_nothing(visit):
    page = visit("/falling?system=brp&height=7&units=metric")
    go_to(page, "Skills")
    go_to(page, "Campaign")
    assert stored(page) == {}


def test_a_campaign_moves_to_another_device_and_is_forgotten_on_the_first(visit, tmp_path):
    page = visit("/house-rules")
    keep_as(page, "Hard knocks")
    go_to(page, "Falling")
    set_height(page, 44)
    go_to(page, "Campaign")
    file = downloaded(page, page.get_by_role("button", name="Download campaign").first, tmp_path)
    page.get_by_role("button", name="Forget everything").click()
    page.get_by_role("button", name="Yes, forget it all").click()
    expect(page.get_by_text("Everything is forgotten.")).to_be_visible()
    settle(page)
    assert stored(page) == {}

    phone = visit("/campaign", width=390)
    phone.locator("input[type=file]").set_input_files(file)
    expect(phone.get_by_role("link", name="Hard knocks")).to_be_visible()
    phone.locator(".rc-saved").get_by_role("link", name="Falling").click()
    expect(phone.locator(".stMain .rc-answer")).to_contain_text("44 ft")


def test_with_storage_blocked_the_tab_works_and_offers_the_file(visit, tmp_path):
    page = visit("/falling")
    page.add_init_script(BLOCK)
    page.reload()
    expect(page.get_by_text("storage is blocked")).to_be_visible()
    set_height(page, 44)
    assert "height=44" in downloaded_entries(page, "Download campaign", tmp_path)["view/falling/dnd-5e"]


def test_full_storage_keeps_what_it_had_and_catches_up_once_there_is_room(visit):
    page = visit("/falling")
    set_height(page, 44)
    go_to(page, "House rules")
    before = stored(page)
    page.evaluate(FILL)
    keep_as(page, "Hard knocks")
    expect(page.get_by_text("storage is full")).to_be_visible()
    assert stored(page) == before
    page.evaluate("localStorage.removeItem('other-0')")
    go_to(page, "Falling")
    expect(page.get_by_text("storage is full")).to_have_count(0)
    assert "Hard knocks" in stored(page)["house/1"]


@pytest.mark.parametrize(
    ("entries", "says"),
    [({"format": "2", "game": "brp"}, "newer version"), ({"format": "{", "game": "brp"}, "damaged")],
)
def test_what_cannot_be_read_is_left_as_it_is_and_can_be_downloaded(visit, tmp_path, entries, says):
    page = visit("/falling")
    store(page, entries)
    page.reload()
    expect(page.locator(".rc-notice")).to_contain_text(says)
    set_height(page, 44)
    assert downloaded_entries(page, "Download what cannot be opened", tmp_path) == entries
    assert stored(page) == entries


def test_two_tabs_add_rows_at_once_and_both_show_both(visit):
    left = visit("/point-buy?system=gurps-4e&skill=")
    left.get_by_label("Row 1: Skill").fill("Swim")
    left.keyboard.press("Enter")
    left.wait_for_url("**skill=Swim**")
    right = left.context.new_page()
    right.goto(left.url)
    settle(right)
    for page in (left, right):
        page.get_by_label("Row 2: Skill").focus()
    for page, name in ((left, "Axe"), (right, "Bow")):
        page.keyboard.insert_text(name)
        page.keyboard.press("Enter")
    for page in (left, right):
        page.wait_for_url(lambda url: "skill=Axe" in url and "skill=Bow" in url)


def test_back_does_not_undo_a_kept_rule(visit):
    page = visit("/house-rules")
    keep_as(page, "First")
    go_to(page, "Falling")
    go_to(page, "House rules")
    page.get_by_label("Name it").fill("Second")
    page.locator(".st-key-house-keep-it button").click()
    expect(page.locator(".st-key-house-kept h3")).to_have_text(["First", "Second"])
    page.go_back()
    expect(page.locator(".stMain .rc-answer")).to_contain_text("kills")
    page.go_back()
    expect(page.locator(".st-key-house-kept h3")).to_have_text(["First", "Second"])


def test_an_imported_character_and_the_game_outlast_a_finding_on_the_front_page(visit):
    page = visit("/point-buy?system=gurps-4e&tab=import")
    file = {"name": "six.gcs", "mimeType": "text/plain", "buffer": sheet(SIX_ON_DX)}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".stMain .rc-answer")).to_contain_text("can save 8 points")
    go_to(page, "Reality Check")
    page.locator('.rc-finding a[href*="system=shadowrun-3e"]').click()
    expect(page.locator(".rc-answer").first).to_contain_text("Shadowrun 1–3")
    go_to(page, "Point buy")
    expect(page.locator(".stMain .rc-answer")).to_contain_text("can save 8 points")


def test_two_quick_edits_to_an_example_do_not_load_it_again(visit):
    page = visit("/point-buy?system=gurps-4e")
    page.get_by_label("Row 1: Skill", exact=True).evaluate(
        """async (field) => {
            for (const name of ["Axe", "Bow"]) {
                field.value = name;
                field.dispatchEvent(new Event("change", { bubbles: true }));
                await new Promise((resolve) => setTimeout(resolve, 30));
            }
        }"""
    )
    page.wait_for_url("**skill=Bow**")
    settle(page)
    expect(page.get_by_text("The example has replaced")).to_have_count(0)


def test_what_is_typed_just_before_back_is_saved(visit):
    page = visit("/falling?system=dnd-5e&height=44&units=imperial")
    go_to(page, "Party")
    page.get_by_label("Row 1: Name").evaluate(
        """(field) => {
            field.value = "Wick";
            field.dispatchEvent(new Event("input", { bubbles: true }));
            history.back();
        }"""
    )
    expect(page.locator(".stMain .rc-answer")).to_contain_text("44 ft")
    settle(page)
    assert page.locator(".stException").count() == 0
    assert stored(page)["party/dnd-5e"] == "pc=Wick"
    page.go_forward()
    expect(page.get_by_label("Row 1: Name")).to_have_value("Wick")


def test_a_reload_does_not_offer_my_own_party_but_a_new_visitor_is_offered_it(visit):
    page = visit("/party")
    page.get_by_label("Row 1: Name").fill("Wick")
    page.wait_for_url("**pc=Wick**")
    page.add_init_script(
        """new MutationObserver(() => {
            window.wasOffered ||= document.querySelector(".rc-offer")?.checkVisibility();
        }).observe(document, { subtree: true, childList: true })"""
    )
    page.reload()
    page.wait_for_selector("html.rc-campaign-known", state="attached")
    settle(page)
    assert not page.evaluate("window.wasOffered")
    expect(visit(page.url).get_by_role("button", name="Add to my party")).to_be_visible()
