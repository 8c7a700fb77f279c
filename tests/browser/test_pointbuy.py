from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.pages.test_pointbuy import MIXED
from tests.pointbuy.sheets import SIX_ON_DX, sheet, skill


def test_the_mixed_character_on_a_phone(visit):
    page = visit(f"/point-buy?{MIXED}", width=390)
    expect(page.locator(".rc-answer")).to_contain_text("72 points, with DX 12 and IQ 9")
    expect(page.locator(".rc-legend li")).to_have_count(2)
    expect(page.locator(".rc-plot .layer-between .shapelayer path")).to_have_count(2)
    assert page.evaluate("document.querySelector('.stMain').scrollWidth") <= 390


def test_an_edited_target_and_an_awkward_name_survive_the_link(visit):
    name = "Épée: **fast** [x](y) <b>&:smile:"
    page = visit(f"/point-buy?system=gurps-4e&floor=10&skill={quote(name, safe=':')}:DX/A:12")
    page.get_by_label("Row 1: Wanted").fill("13")
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "13&" in url)
    again = visit(page.url)
    expect(again.locator(".rc-answer")).to_contain_text("12 points")
    expect(again.get_by_role("cell", name=name, exact=True).last).to_be_visible()


def test_skills_are_added_removed_and_pasted_without_waiting(visit):
    page = visit("/point-buy?system=gurps-4e&floor=10&skill=Axe:DX/A:12&skill=Bow:DX/A:12")
    page.get_by_label("Row 3: Skill").click()
    for text in ("Lore", "I", "H", "10"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.get_by_label("Remove row 1").click()
    page.get_by_label("Row 3: Skill").evaluate(
        """field => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", "Swim\\tht\\tEasy\\t10\\r\\nRun\\tHT\\tA\\t9\\t2\\r\\n");
          field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    expect(page.locator(".rc-answer")).to_contain_text(f"{8 + 4 + 1 + 1} points")
    page.wait_for_url("**skill=Bow:DX/A:12&skill=Lore:IQ/H:10&skill=Swim:HT/E:10&skill=Run:HT/A:9%2A2&**")
    assert "Axe" not in page.url


def test_a_bad_field_is_named_and_stays_as_typed(visit):
    page = visit("/point-buy?system=gurps-4e&skill=Axe:DX/A:12")
    page.get_by_label("Row 1: Importance").fill("250")
    page.get_by_role("tab", name="House costs").click()
    expect(page.locator(".rc-notice")).to_contain_text("In row 1, “250” counts as blank")
    expect(page.get_by_label("Row 1: Importance")).to_have_value("250")


def test_a_cost_and_a_lock_are_edited_and_the_cost_restored(visit):
    page = visit("/point-buy?system=gurps-4e&floor=10&skill=A:DX/E:10&tab=costs")
    page.get_by_text("More: lock attributes").click()
    page.get_by_label("Strength: Lock at").fill("11")
    page.get_by_label("Easy: Total costs").fill("7, 8")
    page.keyboard.press("Enter")
    expect(page.locator(".rc-answer")).to_contain_text("for 17 points")
    page.get_by_role("button", name="Back to the printed costs").click()
    expect(page.locator(".rc-answer")).to_contain_text("for 11 points")
    expect(page.get_by_label("Easy: Total costs")).to_have_value("1, 2, 4")


@pytest.mark.parametrize(
    "query", ["system=gurps-4e&tab=attribute", "system=shadowrun-4e&goal=best&tab=others"]
)
def test_the_widest_tables_fit_a_phone(visit, query):
    table = visit(f"/point-buy?{query}", width=390).locator(".rc-table > div")
    assert table.evaluate("box => box.scrollWidth <= box.clientWidth")


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def test_a_gcs_character_is_the_answer_through_tabs_and_a_reload(visit):
    page = visit("/point-buy?system=gurps-4e&tab=import")
    answer, saving = page.locator(".rc-answer"), "Zoë *the* <b>Quick</b> can save 8 points with DX 12"
    upload(page, "zoe.gcs", sheet([*SIX_ON_DX, skill("Feint", "h", 2, 14)]))
    expect(answer).to_contain_text(saving)
    page.get_by_role("tab", name="Every game").click()
    page.wait_for_url(lambda url: "tab=taxonomy" in url and "character=" in url)
    page.reload()
    page.get_by_role("tab", name="What to change").click()
    expect(page.get_by_role("group", name="Held fixed")).to_contain_text("Feint")
    expect(answer).to_contain_text(saving)


def test_a_bad_file_keeps_the_character_and_a_good_one_can_be_undone(visit):
    page = visit("/point-buy?system=gurps-4e&tab=import")
    answer = page.locator(".rc-answer")
    upload(page, "zoe.gcs", sheet(SIX_ON_DX))
    page.get_by_text("More: import another").click()
    upload(page, "notes.txt", b"hello")
    expect(page.locator(".rc-notice")).to_contain_text("Choose a character")
    expect(answer).to_contain_text("can save 8 points")
    upload(page, "zoe.gcs", sheet(SIX_ON_DX[:1]))
    expect(answer).to_contain_text("already split as cheaply")
    page.get_by_role("button", name="Undo").click()
    expect(answer).to_contain_text("can save 8 points")


def test_every_field_of_a_form_has_room_on_a_phone(visit):
    page = visit("/point-buy?system=dnd-5e&goal=best", width=390)
    assert page.get_by_label("Strength: Own bonus").bounding_box()["width"] > 50
