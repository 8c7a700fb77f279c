"""A game master's job from start to end, with no pointer."""

from playwright.sync_api import expect

from benchmarks import driving

_MOST_TABS = 150


def tab_to(page, control):
    expect(control).to_be_attached(timeout=30_000)
    for _ in range(_MOST_TABS):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {control}")


def press(page, control):
    tab_to(page, control)
    page.keyboard.press("Enter")
    driving.settle(page)


def enter(page, control, text):
    tab_to(page, control)
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    expect(page.locator("[data-waiting]")).to_have_count(0)
    driving.settle(page)


def test_a_character_s_fall_becomes_a_scene_on_the_screen(visit):
    page = visit("/party")
    navigation = page.locator(".st-key-navigation")
    enter(page, page.get_by_role("combobox", name="Your game"), "3.5")
    enter(page, page.get_by_label("Row 1: Name"), "Brom")
    enter(page, page.get_by_label("Row 1: Hit points"), "12")

    press(page, navigation.get_by_role("link", name="Falling"))
    enter(page, page.get_by_role("combobox", name="Who?"), "Brom")
    enter(page, page.get_by_role("spinbutton", name="Height"), "30")
    # 3d6 is 12 or more in 81 of 216 rolls.
    expect(page.locator(".rc-answer").first).to_contain_text("D&D 3.5: 30 ft drops Brom 37.5% of the time")
    press(page, page.get_by_role("button", name="Save scene"))
    enter(page, page.get_by_label("Saved to the GM screen as"), "The pit")

    press(page, navigation.get_by_role("button", name="My table"))
    press(page, navigation.get_by_role("link", name="GM screen"))
    expect(page.locator("#panel-scenes")).to_contain_text("The pit")
    expect(page.locator("#panel-scenes")).to_contain_text("37.5%")
