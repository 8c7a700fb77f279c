import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("link", ["/lifting", "/jumping", "/running", "/breath"])
def test_the_chart_starts_on_a_phones_first_screen(visit, link):
    page = visit(link, width=390)
    expect(page.locator(".rc-plot .main-svg").first).to_be_visible()
    assert page.locator(".rc-chart").first.bounding_box()["y"] < 650
    assert page.evaluate("(main => main.scrollWidth <= main.clientWidth)(document.querySelector('.stMain'))")


def test_a_wider_gap_and_then_the_fall(visit):
    page = visit("/jumping?system=dnd-5e&strength=13&units=imperial")
    page.get_by_label("Gap (ft), typed").fill("15")
    expect(page.locator(".rc-chart figcaption").first).to_have_text("The jump falls 2 ft short")
    expect(page.locator(".rc-chart figcaption").nth(1)).to_contain_text("The average person jumps 10 ft")
    page.wait_for_url("**gap=15**")
    page.get_by_role("link", name="Will a fall of 30 ft kill them?").click()
    expect(page.locator(".stMain .rc-answer")).to_contain_text("3d6")
