"""Nothing typed is lost, or silently becomes something else."""

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle
from tests.browser.navigating import go_to


def answer(page):
    return page.locator(".rc-answer").first


def choose(page, game):
    page.get_by_role("combobox", name="Your game").fill(game)
    page.get_by_role("option").first.click()
    expect(answer(page)).to_contain_text(game)


def test_commas_in_a_number(visit):
    page = visit("/falling?units=metric")
    for typed, read in (("4,5", "4.5 m"), ("1,000", "1,000 m"), ("0,125", "0.13 m"), ("1.250", "1.25 m")):
        box = page.get_by_label("Height (m), typed")
        box.select_text()
        box.press_sequentially(typed, delay=60)
        box.press("Enter")
        expect(answer(page)).to_contain_text(f": {read} kills")


def test_a_refused_number_says_why_until_the_game_changes(visit):
    page = visit("/falling?system=dnd-5e")
    box = page.get_by_role("spinbutton", name="Hit points")
    box.fill("9999")
    box.press("Enter")
    expect(page.locator(".rc-box").get_by_role("alert")).to_contain_text("from 1 to 500")
    expect(answer(page)).to_have_css("opacity", "0.4")
    expect(page.locator(".rc-box").get_by_role("alert")).to_be_in_viewport(ratio=0.9)
    choose(page, "Basic Roleplaying")
    expect(box).to_have_value("12")
    expect(answer(page)).to_have_css("opacity", "1")


def test_a_character_waits_for_its_page_and_its_game(visit):
    page = visit("/falling?system=dnd-5e&height=20&units=metric")
    page.get_by_label("Hit points").fill("36")
    page.wait_for_url("**hp=36**")
    choose(page, "GURPS 4e")
    page.get_by_role("link", name="Lifting").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("How much can they lift?")
    choose(page, "D&D 5e")
    page.get_by_role("link", name="Falling").click()
    expect(answer(page)).to_contain_text("D&D 5e: 20 m drops your character")
    page.wait_for_url("**hp=36**")


@pytest.mark.parametrize("typed", ["9999", "7.5", "1-2"])
def test_a_bad_cell_is_named(visit, typed):
    page = visit("/falling?system=dnd-5e&tab=party&member=Ann:4")
    page.get_by_label("Row 1: Hit points").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator(".rc-notice")).to_contain_text(f"In row 1, “{typed}” counts as blank")


PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_a_pasted_party_loses_nothing_without_a_word(visit):
    page = visit("/falling?system=dnd-5e&tab=party")
    rows = ["Ann\t12", "Brom\tlots", *(f"Guard {number}\t9" for number in range(20))]
    page.get_by_label("Row 1: Name").evaluate(PASTE, "\r\n".join(rows))
    expect(page.locator(".rc-notice")).to_contain_text("This table holds 12 rows")
    expect(page.locator(".rc-notice")).to_contain_text("In row 2, “lots” counts as blank")
    page.wait_for_url("**pc=Ann:hp=12*Guard+9:hp=9**")


def test_a_paste_is_read_as_a_spreadsheet_wrote_it(visit):
    page = visit("/falling?system=dnd-5e&tab=party")
    cells = 'NAME\tHP\r\n"Brom ""Ox"""\t12,0\r\n"Ann\nLee"\t 7 \r\n"Red" Cy\t9\r\n\t\r\n'
    page.get_by_label("Row 1: Name").evaluate(PASTE, cells)
    page.wait_for_url("**:hp=12&pc=Ann+Lee:hp=7**")
    for row, (name, points) in enumerate([('Brom "Ox"', "12,0"), ("Ann Lee", "7"), ('"Red" Cy', "9")], 1):
        expect(page.get_by_label(f"Row {row}: Name")).to_have_value(name)
        expect(page.get_by_label(f"Row {row}: Hit points")).to_have_value(points)
    expect(page.locator(".rc-notice")).to_have_count(0)


def test_a_pasted_column_with_a_gap_stays_in_line(visit):
    page = visit("/falling?system=dnd-5e&tab=party&member=A:1&member=B:2&member=C:3")
    page.get_by_label("Row 1: Hit points").evaluate(PASTE, "10\r\n\r\n30\r\n")
    page.wait_for_url("**pc=A:hp=10&pc=B&pc=C:hp=30**")


def test_a_cell_is_kept_when_a_tap_on_another_page_ends_it(visit):
    page = visit("/falling?system=dnd-5e&tab=party&member=Ann:4", width=390, has_touch=True)
    page.get_by_label("Row 1: Name").fill("Anna")
    # A tap leaves the field and follows the link in one instant.
    page.locator(".st-key-navigation a", has_text="Lifting").evaluate(
        "link => { document.activeElement.blur(); link.click(); }"
    )
    page.wait_for_url("**/lifting?**")
    settle(page)
    expect(page.locator(".stException")).to_have_count(0)
    go_to(page, "Falling", tap=True)
    expect(page.get_by_label("Row 1: Name")).to_have_value("Anna")


def test_a_late_word_from_the_last_games_table_is_ignored(visit):
    page = visit("/falling?system=dnd-5e&tab=party&member=Ann:4")
    late = page.locator(".rc-fields > :last-child").evaluate_handle("body => body.onchange")
    choose(page, "GURPS 4e")
    expect(page.get_by_label("Row 1: HT")).to_be_visible()
    late.evaluate("changed => changed({ target: {} })")
    page.wait_for_timeout(500)
    expect(page.locator(".stException")).to_have_count(0)
    expect(page.get_by_label("Row 1: Name")).to_have_value("")


def test_typing_goes_on_while_a_table_comes_back_tidied(visit):
    page = visit("/house-rules?tab=edit&topic=lifting&system=dnd-5e")
    page.get_by_label("Lift off the ground").fill("lookup(strength, {1: 90, 11: 200})")
    page.keyboard.press("Enter")
    page.get_by_label("Row 2: From strength").fill(" 12 ")
    page.keyboard.press("Tab")
    page.keyboard.type("2500", delay=120)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Lift off the ground")).to_have_value("lookup(strength, {1: 90, 12: 2500})")


def test_an_example_can_be_undone(visit):
    page = visit("/point-buy?system=gurps-4e&skill=Juggling:DX/A:14")
    page.get_by_text("Derp", exact=True).click()
    page.wait_for_url("**system=gurps-3e**")
    page.get_by_role("button", name="Undo").click()
    page.wait_for_url("**system=gurps-4e*Juggling**")


def test_a_paste_is_matched_by_heading_and_says_what_it_left_out(visit):
    page = visit("/falling?system=dnd-5e&tab=party&member=Ann:4")
    page.get_by_label("Row 2: Name").evaluate(PASTE, "Level,HP,Name\n4,31,Tam\n1,8,Ida")
    page.wait_for_url("**pc=Ann:hp=4&pc=Tam:hp=31&pc=Ida:hp=8**")
    expect(page.get_by_label("Row 3: Hit points")).to_have_value("8")
    expect(page.get_by_text("Left out the column “Level”.")).to_be_visible()


def test_an_edit_made_before_a_paste_comes_back_keeps_both(visit):
    page = visit("/falling?system=dnd-5e&tab=party&member=Ann:4")
    page.get_by_label("Row 2: Name").evaluate(
        f"""(field, text) => {{
          ({PASTE})(field, text);
          const points = document.querySelector("[aria-label='Row 1: Hit points']");
          points.value = "5";
          points.dispatchEvent(new Event("change", {{ bubbles: true }}));
        }}""",
        "Tam\t31",
    )
    page.wait_for_url("**pc=Ann:hp=5&pc=Tam:hp=31**")
