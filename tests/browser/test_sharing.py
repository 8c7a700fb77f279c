from pathlib import Path

from playwright.sync_api import expect

from benchmarks import driving

HEAVY_GEAR = "/falling?system=heavy-gear&height=8&units=metric"


def download(page, button):
    with page.expect_download() as saved:
        page.get_by_role("button", name=button).first.click()
    return saved.value


def test_the_link_copies_on_plain_http(visit, server):
    page = visit(server.replace("127.0.0.1", driving.PLAIN_HOST) + HEAVY_GEAR)
    assert page.evaluate("isSecureContext") is False
    page.get_by_role("button", name="Share this view").click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_alt_text("QR code of the link")).to_be_in_viewport()
    expect(page.get_by_text("only on this computer")).to_have_count(0)
    page.evaluate("document.body.append(Object.assign(document.createElement('input'), {id: 'paste'}))")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.locator("#paste").press("Control+V")
    expect(page.locator("#paste")).to_have_value(page.url)


def test_a_local_link_says_so(visit):
    page = visit(HEAVY_GEAR)
    page.get_by_role("button", name="Share this view").click()
    expect(page.get_by_text("only on this computer")).to_be_visible()


def test_a_chart_and_a_table_download(visit):
    page = visit(HEAVY_GEAR)
    drawing = Path(download(page, "SVG").path()).read_text(encoding="utf-8")
    assert "Who dies from a fall" in drawing
    assert "Smith 2017" in drawing
    assert Path(download(page, "PNG").path()).read_bytes().startswith(b"\x89PNG")
    assert "Shadowrun 4e,24,26,30" in Path(download(page, "Download CSV").path()).read_text(
        encoding="utf-8-sig"
    )
    page.get_by_role("button", name="Table", exact=True).click()
    expect(page.locator(".rc-chart-table")).to_contain_text("80.6%")


def test_a_view_opens_offline(visit, tmp_path):
    page = visit(HEAVY_GEAR)
    page.get_by_role("button", name="Share this view").click()
    download(page, "Download as a file").save_as(tmp_path / "view.html")
    offline = visit((tmp_path / "view.html").as_uri(), offline=True)
    expect(offline.locator(".rc-answer")).to_contain_text("39.5%")
    offline.locator(".rc-plot .nsewdrag").hover(force=True)
    expect(offline.locator(".hoverlayer")).to_contain_text("Heavy Gear")


def test_any_angle_can_be_tried_offline(visit, tmp_path):
    page = visit("/missiles")
    page.get_by_role("button", name="Share this view").click()
    download(page, "Download as a file").save_as(tmp_path / "view.html")
    offline = visit((tmp_path / "view.html").as_uri(), offline=True)
    offline.wait_for_selector(".main-svg .trace")
    offline.get_by_label("Try any angle").press("End")
    offline.wait_for_function("document.querySelector('.rc-plot').data.at(-1).x.length > 0")


def test_a_chart_takes_the_light_colours_on_paper(visit):
    page = visit(HEAVY_GEAR, color_scheme="dark")
    reality = page.locator(".rc-plot .js-line[style*='stroke-width: 4.5']")
    expect(reality).to_have_css("stroke", "rgb(180, 187, 198)")
    page.emulate_media(media="print")
    expect(reality).to_have_css("stroke", "rgb(86, 94, 105)")
