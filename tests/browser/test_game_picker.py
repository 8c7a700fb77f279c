from playwright.sync_api import expect

FIRST_FOUND = {
    "Traveller": "Cepheus",
    "OSE": "B/X",
    "V5": "Vampire: The Masquerade 5e",
    "PF2": "Pathfinder 2e",
    "dnd 5e": "D&D 5e",
    "D&D 5e": "D&D 5e",
    "Dungeons": "D&D",
    "WFRP": "Warhammer",
    "SR6": "Shadowrun 6e",
    "CoC": "Call of Cthulhu",
    "Alien": "Year Zero",
}


def test_a_game_is_found_by_the_names_that_people_type(visit):
    page = visit("/screen")
    for typed, found in FIRST_FOUND.items():
        page.get_by_role("combobox", name="Your game").fill(typed)
        expect(page.get_by_role("option").first).to_contain_text(found)


def test_a_game_is_chosen_by_keyboard_and_escape_changes_nothing(visit):
    page = visit("/falling?system=dnd-5e")
    picker, answer = page.get_by_role("combobox", name="Your game"), page.locator(".rc-answer")
    picker.focus()
    page.keyboard.type("no such game")
    expect(page.get_by_role("option")).to_have_text(["Nothing matches"])
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(picker).to_have_value("D&D 5e")
    page.keyboard.type("gurps")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(answer).to_contain_text("GURPS 3e")
    expect(page.get_by_role("listbox")).to_be_hidden()
    expect(picker).to_be_focused()
    page.wait_for_url("**system=gurps-3e**")


def test_a_chosen_game_s_answer_shows_before_the_server_has_heard(visit):
    page = visit("/falling?system=dnd-5e")
    page.get_by_role("combobox", name="Your game").fill("Heavy Gear")
    page.wait_for_function(
        "performance.getEntriesByType('resource').some(({ name }) => name.includes('at=heavy-gear'))"
    )
    page.evaluate("WebSocket.prototype.send = () => {}; undefined")
    page.keyboard.press("Enter")
    expect(page.locator(".rc-answer.rc-live")).to_contain_text("Heavy Gear")


def test_the_report_card_marks_your_game(visit):
    page = visit("/?system=bx")
    yours = page.locator(".st-key-report-card .rc-yours")
    expect(yours).to_contain_text("B/X D&D")
    # The card lists Rifts from the start, and YARPS only once it is yours.
    for game in ("Rifts", "YARPS"):
        page.get_by_role("combobox", name="Your game").fill(game)
        page.keyboard.press("Enter")
        expect(yours).to_contain_text(game)
