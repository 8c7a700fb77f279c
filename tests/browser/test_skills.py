import csv

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle


@pytest.mark.parametrize(
    ("query", "chance"),
    [("system=shadowrun-4e&skill=6&difficulty=2", "64.9%"), ("system=gurps-4e&skill=13", "83.8%")],
)
def test_a_link_answers_and_draws_both_charts(visit, query, chance):
    page = visit(f"/skills?{query}")
    expect(page.locator(".rc-answer")).to_contain_text(f"you succeed {chance}")
    expect(page.locator(".rc-chart")).to_have_count(2)


def test_on_a_phone_the_table_follows_the_numbers_and_downloads(visit):
    page = visit("/skills?system=dnd-3.5&skill=5&difficulty=15&tab=table", width=390)
    typed = page.get_by_label("DC, typed")
    typed.fill("24")
    typed.press("Enter")
    cell, frame = page.locator("mark"), page.locator(".st-key-skills-heat .rc-table > div")
    expect(cell).to_have_text("10.0")
    frame.scroll_into_view_if_needed()
    expect(cell).to_be_in_viewport()
    page.wait_for_url("**difficulty=24**")
    settle(page)
    assert page.evaluate("(main => main.scrollWidth <= main.clientWidth)(document.querySelector('.stMain'))")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert next(row for row in rows if row["Skill bonus"] == "5")["DC 24 (%)"] == "10"


def test_the_mark_moves_in_a_sorted_table_and_comes_back_in_a_new_one(visit):
    page = visit("/skills?system=dnd-3.5&skill=5&difficulty=15&tab=table")
    # Scrolling to a list would close it again.
    page.set_viewport_size({"width": 1280, "height": 2400})
    heading = page.locator(".st-key-skills-heat th").first
    heading.click()
    heading.click()
    page.get_by_role("slider", name="Skill bonus").press("ArrowUp")
    expect(page.locator("mark")).to_have_text("60.0")
    expect(page.locator(".st-key-skills-heat .rc-yours td").first).to_have_text("+6")
    expect(heading).to_have_attribute("aria-sort", "descending")
    page.get_by_role("combobox", name="Show the chance of").click()
    page.get_by_role("option", name="Exactly").click()
    expect(page.locator("mark")).to_have_text("5.0")


def test_the_games_sort_by_class(visit):
    page = visit("/skills?tab=games")
    page.get_by_role("button", name="The roll", exact=True).click()
    classes = filter(None, page.locator(".rc-table td:nth-child(2)").all_inner_texts())
    in_order = ["A pool", "Cards", "One die", "Set dice", "Something else"]
    assert list(dict.fromkeys(text.replace(":", ",").partition(",")[0] for text in classes)) == in_order


@pytest.mark.parametrize("query", ["", "pc=Brom:skill=1&who=Brom", "pc=Brom:skill=1&pc=Wick:skill=7"])
def test_on_a_phone_the_chart_starts_on_the_first_screen(visit, query):
    page = visit(f"/skills?{query}", width=390)
    assert page.locator(".rc-chart").first.bounding_box()["y"] <= 650
