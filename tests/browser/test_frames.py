"""The answer and the chart follow a slider with no round trip, and agree with the server's."""

import pytest
from playwright.sync_api import expect

from benchmarks import driving
from ui.topics import TOPICS

HEAVY_GEAR = "/falling?system=heavy-gear&height=8&units=metric"
PAGES = [*(f"/{topic.address}" for topic in TOPICS.values()), "/dice", "/dice?tab=scores"]


def answer(page):
    return page.locator(".rc-answer").first


def wait_for_frames(page, requests=1):
    fetched = "performance.getEntriesByType('resource').filter(({ name }) => name.includes('/frames?'))"
    page.wait_for_function(f"{fetched}.length >= {requests}")


def hold(page, share):
    """Take the first slider this far along, and do not let go."""
    slider = page.get_by_role("slider").first
    slider.hover()
    place = slider.bounding_box()
    page.mouse.down()
    page.mouse.move(place["x"] + 8 + share * (place["width"] - 16), place["y"] + 20, steps=4)


def shown(page):
    return page.evaluate(
        """() => {
          const plot = document.querySelector('.rc-plot');
          const words = [...document.querySelectorAll('.rc-answer, figcaption, .rc-legend')].slice(0, 3);
          const marks = plot?.layout.shapes?.map(({ x0, xanchor, yanchor, path }) => [x0, xanchor, yanchor, path]);
          return [words.map((part) => part.textContent), plot?.data.map(({ x, y }) => [x, y]), marks];
        }"""
    )


@pytest.mark.parametrize("link", PAGES)
def test_a_frame_is_what_the_server_would_draw(visit, link):
    page = visit(link)
    if not page.get_by_role("slider").count():
        pytest.skip("The page has no slider.")
    before = shown(page)
    wait_for_frames(page)
    hold(page, 0.85)
    expect(page.locator(".rc-answer.rc-live")).to_be_visible()
    page.wait_for_timeout(300)
    framed = shown(page)
    page.mouse.up()
    expect(page.locator(".rc-live, [data-waiting]")).to_have_count(0)
    page.wait_for_timeout(300)
    page.reload()
    driving.settle(page)
    assert before != framed == shown(page)


def test_a_drag_needs_no_server_and_the_rest_catches_up_on_release(visit):
    page = visit(HEAVY_GEAR)
    wait_for_frames(page)
    hold(page, 9 / 40)
    expect(answer(page)).to_contain_text("9 m kills 80.6%")
    expect(answer(page)).to_have_css("opacity", "1")
    expect(page.locator(".rc-plot").get_by_text("9 m", exact=True)).to_be_visible()
    expect(page.locator(".rc-table:not([hidden])").first).to_have_css("opacity", "0.4")
    assert "height=8&" in page.url
    page.mouse.up()
    page.wait_for_url("**height=9&**")
    expect(page.locator(".rc-table:not([hidden])").first).to_have_css("opacity", "1")


def test_frames_give_way_to_another_setting(visit):
    page = visit(HEAVY_GEAR)
    wait_for_frames(page)
    hold(page, 9 / 40)
    expect(page.locator(".rc-answer.rc-live")).to_contain_text("80.6%")
    hold(page, 8 / 40)
    page.mouse.up()
    expect(page.locator(".rc-live")).to_have_count(0)
    expect(answer(page)).to_contain_text("8 m kills 39.5%")
    page.get_by_role("radio", name="ft, lb").click()
    expect(answer(page)).to_contain_text(" ft kills")
    wait_for_frames(page, requests=2)
    hold(page, 30 / 150)
    expect(page.locator(".rc-answer.rc-live")).to_contain_text("30 ft kills 80.6%")


def test_a_box_without_a_slider_steps_through_frames(visit):
    page = visit("/point-buy?system=gurps-4e&goal=best&budget=110")
    box = page.get_by_role("spinbutton", name="Budget")
    wait_for_frames(page)
    page.route("**/frames?*", lambda route: route.abort())
    framed = box.evaluate(
        """async (box) => {
          for (let press = 0; press < 10; press++) box.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowUp' }));
          await new Promise(requestAnimationFrame);
          return document.querySelector('.rc-answer.rc-live').textContent;
        }"""
    )
    page.wait_for_url("**budget=120&**")
    expect(page.locator(".rc-answer:not(.rc-live)").first).to_have_text(framed)


def test_without_frames_a_drag_takes_round_trips(visit):
    page = visit(HEAVY_GEAR)
    page.route("**/frames?*", lambda route: route.fulfill(status=404))
    page.reload()
    driving.settle(page)
    hold(page, 9 / 40)
    expect(answer(page)).to_contain_text("9 m kills 80.6%")


def test_the_offline_file_keeps_its_slider(visit, tmp_path):
    page = visit(HEAVY_GEAR)
    page.get_by_role("button", name="Share").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as a file").click()
    download.value.save_as(tmp_path / "view.html")
    saved = visit((tmp_path / "view.html").as_uri(), offline=True)
    expect(saved.locator("main > *").first).to_have_text("Will this fall kill them?")
    saved.get_by_role("slider", name="Height").press("ArrowRight")
    expect(answer(saved)).to_contain_text("9 m kills 80.6%")
    expect(saved.locator(".rc-plot").get_by_text("9 m", exact=True)).to_be_visible()
    saved.keyboard.press("ArrowLeft")
    expect(answer(saved)).to_contain_text("8 m kills 39.5%")
    expect(saved.locator(".rc-plot").get_by_text("8 m", exact=True)).to_be_visible()


def test_a_moving_curve_answers_to_hover(visit):
    page = visit("/skills?system=dnd-5e&skill=3&difficulty=15")
    plot = page.locator(".rc-plot").first
    plot.hover(position={"x": 300, "y": 150})
    plot.hover(position={"x": 310, "y": 150})
    expect(plot.locator(".hoverlayer")).to_contain_text("Skill bonus +3")
    expect(plot.locator(".hoverlayer")).to_contain_text("Real people")


def test_another_games_page_is_shown_whole_before_the_server_replies(visit):
    page = visit("/game?system=dnd-5e&units=imperial")
    page.get_by_role("combobox", name="Your game").fill("Draw Steel")
    wait_for_frames(page)
    heading, lifting = page.get_by_role("combobox", name="Your game").evaluate(
        """async (picker) => {
          picker.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
          await new Promise(requestAnimationFrame);
          const heading = getComputedStyle(document.querySelector('h1'), '::before').content;
          return [heading, document.querySelector('#section-lifting').textContent];
        }"""
    )
    assert heading == '"How real is Draw Steel?"'
    assert "The game has no such rule" in lifting
    expect(page.locator("h1:not([data-question])")).to_have_text("How real is Draw Steel?")
    expect(page.locator("#section-falling .rc-legend")).to_contain_text("Draw Steel")
    expect(page.locator("#section-lifting .rc-chart")).to_have_count(0)
