import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ui.sitemap import PAGES

LINKS = [f"/{address.replace('home', '')}" for address in PAGES]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("link", LINKS)
def test_axe_finds_no_serious_fault(visit, link, scheme):
    page = visit(link, color_scheme=scheme, width=390 if scheme == "dark" else 1280)
    violations = Axe().run(page, context=".stMain").response["violations"]
    serious = {
        fault["id"]: [node["html"][:150] for node in fault["nodes"][:3]]
        for fault in violations
        if fault["impact"] in ("serious", "critical")
    }
    assert serious == {}
    assert page.evaluate("(main => main.scrollWidth <= main.clientWidth)(document.querySelector('.stMain'))")


@pytest.mark.parametrize("link", LINKS)
def test_tab_leads_through_the_page_to_share(visit, link):
    page = visit(link)
    for _ in range(400):
        page.keyboard.press("Tab")
        if page.evaluate(
            "document.activeElement.matches('button') && document.activeElement.innerText.includes('Share this')"
        ):
            break
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Copy link")).to_be_visible()


@pytest.mark.parametrize("link", [link for link in LINKS if link not in ("/screen", "/sources")])
def test_each_chart_has_a_table(visit, link):
    charts = visit(link).locator(".rc-chart").all()
    assert charts
    for chart in charts:
        chart.get_by_role("button", name="Table").press("Enter")
        expect(chart.locator("tbody tr").first).to_be_visible()
