import tomllib
from pathlib import Path

import pytest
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
    assert "kills half or more from" in drawing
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


def open_share(page):
    page.get_by_role("button", name="Share this view").click()
    expect(page.get_by_label("Link to this view")).to_be_visible()


def test_the_answer_copies_as_text_and_saves_as_a_picture(visit):
    page = visit(HEAVY_GEAR, permissions=["clipboard-read"])
    answer, button = page.locator(".rc-answer").bounding_box(), page.locator(".st-key-share").bounding_box()
    assert abs(button["y"] - answer["y"] - answer["height"]) < 20
    open_share(page)
    page.get_by_role("button", name="Copy as text").click()
    ruling, sentence, odds, link = page.evaluate("navigator.clipboard.readText()").split("\n")
    assert ruling == page.locator(".rc-ruling").inner_text()
    assert sentence.startswith("Heavy Gear: 8 m kills 39.5%")
    assert odds == "Unhurt <0.1% · Hurt 60.5% · Dying 0%"
    assert link == page.url
    assert Path(download(page, "Save the picture").path()).read_bytes().startswith(b"\x89PNG")
    expect(page.get_by_role("button", name="Send to an app")).to_have_count(0)


@pytest.mark.parametrize("refusal", ["", "AbortError", "NotAllowedError"])
def test_a_phone_uses_its_share_sheet_and_saves_the_picture_if_that_is_forbidden(visit, refusal):
    page = visit(HEAVY_GEAR, width=390, is_mobile=True, has_touch=True)
    downloads = []
    page.on("download", lambda each: downloads.append(each.suggested_filename))
    page.evaluate(
        """(refusal) => {
          const toImage = Plotly.toImage;
          Plotly.toImage = (figure, options) => ((window.drawn = figure.layout.title.text), toImage(figure, options));
          window.sent = [];
          navigator.share = async ({ text, url, files }) => {
            sent.push(files ? files[0].type : [text, url]);
            if (refusal) throw new DOMException("", refusal);
          };
        }""",
        refusal,
    )
    open_share(page)
    page.get_by_role("button", name="Send to an app").tap()
    page.get_by_role("button", name="Send the picture").tap()
    page.wait_for_function("sent.length === 2")
    (text, url), picture = page.evaluate("sent")
    assert "8 m kills 39.5%" in text
    assert "8 m kills 39.5%" in page.evaluate("drawn")
    assert (url, picture) == (page.url, "image/png")
    if refusal == "NotAllowedError":
        expect(page.get_by_role("button", name="Cannot send from here")).to_be_visible()
        assert downloads or page.wait_for_event("download")
    else:
        expect(page.get_by_role("button", name="Send to an app")).to_be_enabled()
        assert not downloads


def test_the_file_of_a_house_rule_holds_the_rule(visit, tmp_path):
    page = visit("/house-rules?topic=falling&system=dnd-5e&tab=edit&name=%3Cb%3EOurs")
    open_share(page)
    download(page, "Download as a file").save_as(tmp_path / "view.html")
    assert (tmp_path / "view.html").stat().st_size < 2_000_000
    offline = visit((tmp_path / "view.html").as_uri(), offline=True)
    expect(offline.get_by_role("heading", name="<b>Ours")).to_be_visible()
    rule = tomllib.loads(offline.locator("pre").text_content())
    assert rule["name"] == "<b>Ours"
    assert "d6" in rule["falling"][0]["damage"]
