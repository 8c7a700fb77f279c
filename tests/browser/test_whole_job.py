"""From a game's faulty rule to a house rule on paper, and back from the link."""

import re

from playwright.sync_api import expect

from benchmarks import driving
from tests.browser.navigating import go_to

NAME = "=<b>Pit</b> **rules**"


def fit_and_keep(page):
    page.get_by_role("link", name="D&D 5e", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("How real is D&D 5e?", timeout=30_000)
    go_to(page, "House rules")
    for die in ("d4", "d8", "d10", "d12", "d20", "d100"):
        page.get_by_role("button", name=die, exact=True).click()
        expect(page).not_to_have_url(re.compile(f"dice={die}&"))
        driving.settle(page)
    assert set(re.findall(r"\dd(\d+)", page.locator(".st-key-house-offers").inner_text())) == {"6"}
    page.get_by_label("Name it").fill(NAME)
    page.get_by_label("Name it").press("Enter")
    expect(page.locator(".rc-answer")).to_contain_text(NAME)
    page.get_by_role("button", name="Keep it").click()


def falling_rows(page):
    return page.locator("#panel-falling tbody tr").evaluate_all(
        "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
    )


def test_a_fitted_rule_reaches_paper_and_outlives_its_server(visit):
    port = driving.free_port()
    with driving.running(driving.streamlit_command(port), port):
        page = visit(f"http://127.0.0.1:{port}/?system=gurps-4e&units=metric")
        fit_and_keep(page)

        page.get_by_role("link", name="Compare it on Falling").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Will this fall kill them?")
        driving.settle(page)
        expect(page.locator(".rc-answer")).to_contain_text("D&D 5e: 10 m kills 83.8%")
        at_ten_metres = page.locator(".rc-legend li").filter(has_text=NAME).locator("b").inner_text()

        go_to(page, "GM screen")
        expect(page.locator("#panel-falling h3")).to_contain_text(f"{NAME} house rule")
        expect(page.locator(".rc-sheet h2")).to_have_text("D&D 5e")
        driving.settle(page)
        page.wait_for_url("**/screen?*falling=house-1**")
        driving.settle(page)
        rows, link, sheet = falling_rows(page), page.url, page.locator(".rc-sheet").inner_html()
        _, roll, dies, real, _ = next(row for row in rows if row[0] == "10")
        assert "d6" in roll
        assert f"{dies}%" == at_ten_metres
        assert abs(float(dies) - float(real)) < 10

        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) in (1, 2)
        page.context.close()

    with driving.running(driving.streamlit_command(port), port):
        again = visit(link)
        assert falling_rows(again) == rows
        assert again.locator(".rc-sheet").inner_html() == sheet
        expect(again.locator(".rc-notice")).to_have_count(0)
