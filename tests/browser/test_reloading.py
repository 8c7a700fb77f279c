"""A reload loses nothing, however soon it comes and whatever became of the connection."""

import re

from playwright.sync_api import expect

from benchmarks.driving import settle
from tests.browser.test_campaign import stored

# Stands for a line that goes dead without closing: at once, or after the message that has `lastWords`.
DYING_LINE = """window.WebSocket = class extends WebSocket {
    constructor(...target) {
        super(...target);
        this.addEventListener("message", (message) => {
            if (window.isDead) return message.stopImmediatePropagation();
            window.isDead = window.lastWords && new TextDecoder().decode(message.data).includes(window.lastWords);
        });
    }
}"""


def on_a_dying_line(visit, link):
    page = visit(link)
    page.add_init_script(DYING_LINE)
    page.reload()
    settle(page)
    return page


def test_a_change_is_stored_by_the_time_that_the_page_shows_it(visit):
    page = on_a_dying_line(visit, "/falling")
    page.evaluate("window.lastWords = 'Saved to the GM screen as'")
    page.get_by_role("button", name="Save scene").click()
    expect(page.get_by_label("Saved to the GM screen as")).to_be_visible()
    assert [key for key in stored(page) if key.startswith("scene/")]


def test_a_party_typed_on_a_dead_line_is_there_after_a_reload(visit):
    page = on_a_dying_line(visit, "/party")
    page.get_by_label("Row 1: Name").fill("Brom")
    page.wait_for_url("**pc=Brom**")
    page.evaluate("window.isDead = true")
    page.get_by_label("Row 2: Name").fill("Wick")
    page.reload()
    expect(page.get_by_label("Row 2: Name")).to_have_value("Wick")
    assert stored(page)["party/dnd-5e"] == "pc=Brom&pc=Wick"


def test_a_refused_number_comes_back_with_its_reason_and_only_once(visit):
    page = on_a_dying_line(visit, "/falling?system=dnd-5e")
    page.evaluate("window.isDead = true")
    box = page.get_by_role("spinbutton", name="Hit points")
    usual = box.input_value()
    box.fill("9999")
    page.reload()
    expect(page.locator(".rc-box").get_by_role("alert")).to_contain_text("from 1 to 500")
    expect(box).to_have_value("9999")
    page.reload()
    settle(page)
    expect(box).to_have_value(usual)


def test_unsent_input_does_not_change_another_link(visit, server):
    page = on_a_dying_line(visit, "/falling?system=dnd-5e&height=30&units=imperial")
    page.evaluate("window.isDead = true")
    page.get_by_label("Height (ft), typed").fill("44")
    page.goto(f"{server}/falling?system=dnd-5e&height=70&units=imperial")
    settle(page)
    page.get_by_role("spinbutton", name="Hit points").fill("36")
    page.wait_for_url("**hp=36**")
    expect(page.locator(".stMain .rc-answer")).to_contain_text("70 ft")


def test_unsent_input_gives_way_to_newer_work_from_another_tab(visit):
    page = on_a_dying_line(visit, "/party")
    page.evaluate("window.isDead = true")
    page.get_by_label("Row 1: Name").fill("Wick")
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Row 1: Name").fill("Brom")
    other.wait_for_url("**pc=Brom**")
    page.reload()
    expect(page.get_by_label("Row 1: Name")).to_have_value("Brom")
    settle(page)
    page.get_by_label("Row 1: Hit points").fill("52")
    page.wait_for_url("**pc=Brom:hp=52**")


def test_a_choice_and_a_number_come_back_in_turn(visit):
    page = on_a_dying_line(
        visit, "/falling?system=dnd-5e&units=imperial&pc=Brom:hp=52&pc=Wick:hp=8&who=party"
    )
    page.evaluate("window.isDead = true")
    page.get_by_role("combobox", name="Who?").click()
    page.get_by_role("option", name="Wick").click()
    page.get_by_label("Height (ft), typed").fill("40")
    page.reload()
    settle(page)
    expect(page.locator(".stMain .rc-answer")).to_contain_text("40 ft drops Wick")


def test_a_box_that_comes_back_later_does_not_undo_newer_edits(visit):
    page = on_a_dying_line(visit, "/house-rules?tab=edit&system=dnd-5e")
    page.get_by_text("More: add a formula").click()
    file = page.get_by_label("The whole file")
    text = file.input_value()
    settle(page)
    page.evaluate("window.isDead = true")
    file.fill(text.replace("d6", "d4"))
    page.reload()
    settle(page)
    page.get_by_role("textbox", name="Dead if").fill("damage >= 77")
    page.wait_for_url("**draft=falling**")
    page.get_by_text("More: add a formula").click()
    expect(file).to_have_value(re.compile("damage >= 77"))
    settle(page)
    expect(page.get_by_role("textbox", name="Dead if")).to_have_value("damage >= 77")
