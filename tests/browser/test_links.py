import re

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks import driving
from tests.browser.navigating import go_to

HEAVY_GEAR = "/falling?system=heavy-gear&height=8&units=metric"


def answer(page):
    return page.locator(".rc-answer").first


def test_the_address_holds_the_view(visit):
    page = visit(HEAVY_GEAR)
    page.get_by_role("slider").first.press("ArrowRight")
    expect(answer(page)).to_contain_text("80.6%")
    page.get_by_role("tab", name="Closest to reality").click()
    page.wait_for_url("**tab=ranking**")
    again = visit(page.url)
    expect(answer(again)).to_have_text(answer(page).text_content())
    expect(again.get_by_role("tab", name="Closest to reality")).to_have_attribute("aria-selected", "true")


def test_game_and_units_follow_and_back_takes_one_press(visit):
    page = visit("/sources?system=dnd-3.5&units=imperial")
    page.get_by_role("link", name="Falling").click()
    expect(answer(page)).to_contain_text("D&D 3.5: 30 ft")
    for feet in (31, 32, 33):
        page.get_by_role("slider").first.press("ArrowRight")
        expect(answer(page)).to_contain_text(f"{feet} ft")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Where do these numbers come from?")
    page.go_forward()
    expect(answer(page)).to_contain_text("33 ft")


def test_forward_finds_a_change_that_back_overtook(visit):
    page = visit("/sources?system=dnd-3.5&units=imperial")
    page.get_by_role("link", name="Falling").click()
    page.wait_for_url("**height=30**")
    driving.settle(page)
    page.evaluate(
        "history.pushState({}, '', location.href.replace('height=30', 'height=77')); history.back()"
    )
    expect(page.get_by_role("heading", level=1)).to_have_text("Where do these numbers come from?")
    page.go_forward()
    expect(answer(page)).to_contain_text("77 ft")


def test_the_view_outlives_its_server(visit, browser):
    port = driving.free_port()
    with driving.running(driving.streamlit_command(port), port):
        page = visit(f"http://127.0.0.1:{port}{HEAVY_GEAR}")
        page.get_by_role("radio", name="ft, lb").click()
        expect(answer(page)).to_contain_text("26.3 ft")
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    with driving.running(driving.streamlit_command(port), port):
        expect(page.locator(".stApp")).to_have_attribute(
            "data-test-connection-state", "CONNECTED", timeout=60_000
        )
        # The old page stays up while the new server runs it, and a click before that ends is overwritten.
        for _ in range(300):
            if any(ForwardMsg.FromString(frame).HasField("script_finished") for frame in frames):
                break
            page.wait_for_timeout(100)
        driving.settle(page)
        page.get_by_text("More: surface").click()
        page.get_by_text("Nobody helps", exact=True).click()
        expect(answer(page)).to_contain_text(
            "26.3 ft kills 39.5% of average people if nobody helps", timeout=30_000
        )


def test_a_list_whose_labels_change_keeps_its_value(visit):
    page = visit("/falling?system=dnd-5e")
    page.get_by_text("More: surface").click()
    expect(page.get_by_role("combobox", name="Rule variant")).to_have_value("Death saves")
    page.get_by_role("combobox", name="Your game").fill("Basic Roleplaying")
    page.get_by_role("option").first.click()
    expect(page.get_by_role("combobox", name="Rule variant")).to_have_value("Rounding up")
    page.get_by_role("tab", name="Closest to reality").click()
    expect(page.get_by_text("Closest to reality first")).to_be_visible()


def test_under_a_sub_path(visit):
    with driving.server("--server.baseUrlPath=games/check") as address:
        page = visit(f"{address}/games/check{HEAVY_GEAR}")
        expect(answer(page)).to_contain_text("39.5%")
        go_to(page, "Sources")
        expect(page).to_have_url(re.compile(r"/games/check/sources\?system=heavy-gear"))


def test_a_press_that_spans_a_reconnection_acts_once(visit):
    page = visit(HEAVY_GEAR)
    page.get_by_text("More: surface").click()
    switch = page.get_by_text("Nobody helps", exact=True)
    expect(switch).to_be_visible()
    driving.settle(page)
    page.wait_for_timeout(1000)  # the section slides open
    switch.hover()
    set_state = "(app, state) => app.setAttribute('data-test-connection-state', state)"
    page.locator(".stApp").evaluate(set_state, "PINGING_SERVER")
    page.mouse.down()
    page.locator(".stApp").evaluate(set_state, "CONNECTED")
    expect(page.locator("[data-waiting]")).to_have_count(0)
    page.mouse.up()
    expect(answer(page)).to_contain_text("if nobody helps", timeout=5_000)
