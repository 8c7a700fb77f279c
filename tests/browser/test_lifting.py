from playwright.sync_api import expect


def test_a_deep_link_answers_300_lb(visit):
    page = visit("/lifting?system=dnd-3.5&strength=13&units=imperial", width=390)
    expect(page.locator(".rc-answer")).to_contain_text("Strength 13 lifts 300 lb")
    expect(page.locator(".rc-plot")).to_contain_text("Men's record: 1,124 lb")
    assert page.evaluate("(main => main.scrollWidth <= main.clientWidth)(document.querySelector('.stMain'))")


def test_heroes_roll_and_everybody_trains(visit):
    page = visit("/lifting?system=dnd-3.5&units=imperial")
    page.get_by_text("More: rolled scores").click()
    page.get_by_role("textbox", name="Roll for scores").fill("4d6kh3")
    page.keyboard.press("Enter")
    expect(page.locator(".rc-plot")).to_contain_text("D&D 3.5, on 4d6kh3")
    page.get_by_label("Share who train (%), typed").fill("100")
    page.keyboard.press("Enter")
    page.wait_for_url("**roll=4d6kh3**training=100**")
    expect(page.locator(".rc-method")).to_contain_text("if 100% of them train")
