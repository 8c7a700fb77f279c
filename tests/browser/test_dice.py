import pytest
from playwright.sync_api import expect

from benchmarks import driving


def test_a_link_compares_two_rolls(visit):
    page = visit("/dice?roll=4d6kh3&roll=3d6")
    expect(page.locator(".stMain .rc-answer")).to_contain_text("12.24")
    expect(page.locator(".rc-plot .scatterlayer .trace")).to_have_count(2)
    page.get_by_label("Compare with").fill("d20 + bonus")
    page.keyboard.press("Enter")
    page.wait_for_url("**bonus=5**")
    expect(page.locator(".rc-plot .scatterlayer .trace")).to_have_count(3)


def test_a_lost_plus_is_put_back_and_an_example_loads(visit):
    page = visit("/dice?roll=3d6+2", width=390)
    page.get_by_role("button", name="Add them").click()
    expect(page.locator(".stMain .rc-answer")).to_contain_text("12.5")
    page.get_by_text("Examples and notation").click()
    page.get_by_role("button", name="Savage Worlds").click()
    expect(page.locator(".stMain .rc-answer")).to_contain_text("81.3%")
    expect(page.get_by_label("Roll 1")).to_have_value("{1d8!!,1d6!!}kh1 # With the wild die")


def test_a_pasted_roll_is_asked_about_until_one_tap_picks_it(visit):
    page = visit("/dice?roll=d6", width=390)
    page.get_by_label("Roll 1").fill("{4d6}kh3")
    page.keyboard.press("Enter")
    page.wait_for_url("**pasted-roll=1**")
    page.reload()
    page.get_by_role("button", name="averages 12.24").click()
    expect(page.locator(".stMain .rc-answer")).to_contain_text("12.24")
    expect(page.get_by_label("Roll 1")).to_have_value("4d6kh3")


def test_an_uploaded_column_survives_in_the_link(visit):
    page = visit("/dice?tab=lucky&entry=rolls")
    rows = "".join(f"{at};{20 if at <= 59 else 1}\r\n" for at in range(1, 101))
    file = {"name": "d20.csv", "mimeType": "text/csv", "buffer": f"No.;Roll\r\n{rows}".encode("utf-8-sig")}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".stMain .rc-answer")).to_contain_text("4.4%")
    driving.settle(page)
    page.wait_for_url("**rolls-packed=**")
    expect(visit(page.url).locator(".stMain .rc-answer")).to_contain_text("59 of 100")


@pytest.mark.parametrize("tab", ["rolls", "scores", "lucky"])
def test_on_a_phone_the_chart_starts_on_the_first_screen(visit, tab):
    page = visit(f"/dice?tab={tab}", width=390)
    assert page.locator(".rc-chart").first.bounding_box()["y"] <= 650
