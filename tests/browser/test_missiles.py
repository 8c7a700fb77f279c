import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle

PLAIN = "/missiles?range=80&ceiling=10&launch-height=0&target-height=0&drag=off&units=imperial"
SCENE = ".st-key-chart-missiles .rc-plot"


def scrubbed_arc(page):
    return page.locator(SCENE).evaluate("(plot) => plot.data.at(-1).x")


def test_the_greatest_range_under_a_ten_foot_ceiling(visit):
    page = visit(PLAIN)
    expect(page.locator(".rc-figures > div").first).to_have_text("69.2 ftgreatest range by the physics")
    expect(page.locator(".rc-notice")).to_have_count(0)


def test_dragging_the_angle_redraws_the_arc_without_the_server(visit):
    page = visit(PLAIN.replace("ceiling=10", "ceiling=none"))
    page.evaluate("() => { window.sent = 0; WebSocket.prototype.send = () => window.sent++; }")
    slider = page.get_by_label("Try any angle")
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    flat = scrubbed_arc(page)
    page.mouse.move(box["x"] + 0.45 * box["width"], box["y"] + box["height"] / 2, steps=4)
    assert scrubbed_arc(page)[-1] > flat[-1] > 0
    page.mouse.up()
    slider.fill("20")  # The slider starts at −5°.
    expect(page.locator(".rc-scrub output")).to_have_text("At 15° it lands 40 ft away")
    assert scrubbed_arc(page)[-1] == pytest.approx(40)
    assert page.evaluate("window.sent") == 0


@pytest.mark.parametrize("width", [390, 1280])
def test_the_scene_is_to_scale_and_fits_the_screen(visit, width):
    page = visit("/missiles?elevation=-12", width=width)
    across, up = page.locator(SCENE).evaluate("({ _fullLayout: { xaxis, yaxis } }) => [xaxis._m, -yaxis._m]")
    assert across == pytest.approx(up, rel=1e-3)
    assert page.locator(".stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")


def test_heights_can_be_typed_and_the_ceiling_cleared(visit):
    page = visit(PLAIN)
    page.get_by_text("More: heights").click()
    height = page.get_by_role("combobox", name="Launch height")
    for typed, shown in (("1", "1 ft"), ("tall", "1 ft"), ("giant", "Giant, 15 ft")):
        height.click()
        height.fill(typed)
        height.press("Enter")
        expect(height).to_have_value(shown)
        settle(page)
    expect(page.get_by_text("Launch height is still 1 ft")).to_be_visible()
    expect(page.locator(".rc-answer")).to_contain_text("is below the launch height of 15 ft")
    ceiling = page.get_by_label("Ceiling (ft)", exact=True)
    ceiling.fill("")
    ceiling.press("Enter")
    page.wait_for_url("**ceiling=none**")
    expect(page.locator(".rc-answer")).to_contain_text("Yes.")
