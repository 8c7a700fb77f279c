import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle
from core.house import files
from core.packing import pack
from core.rules.games import printed_games, topic_entries
from tests.browser.navigating import go_to

HOSTILE_NAMES = [
    "=1+1 <img src=x onerror=boom()> **b** [a](x) :smile:",
    "</script><b>$x$ %{y} @red D&D; &lt;",
]


def keep_as(page, name):
    page.get_by_label("Name it").fill(name)
    page.locator(".st-key-house-keep-it button").click()
    expect(page.locator(".st-key-house-card-1 h3")).to_have_text(name)
    settle(page)


def downloaded(page, button, folder):
    with page.expect_download() as download:
        button.click()
    download.value.save_as(path := Path(folder) / download.value.suggested_filename)
    return path


def test_a_rule_is_fitted_kept_downloaded_and_uploaded_on_a_phone(visit, tmp_path):
    page = visit("/house-rules?dice=d6&units=imperial", width=390)
    page.get_by_text("Simplest. Its average error").click(force=True)  # anywhere on its card picks it
    expect(page).to_have_url(re.compile("pick=simplest"))
    keep_as(page, "Hard knocks")
    expect(page.locator(".st-key-house-card-1")).to_contain_text(
        "roll 1d6 and get at least the target. The target is 1 for every full 10 feet"
    )
    file = downloaded(page, page.locator(".st-key-download-house-1 button").first, tmp_path)
    assert file.name == "hard-knocks.toml"
    page.get_by_role("link", name="Compare it on Falling").click()
    # At 30 ft the roll must reach 3, which two faces in six miss.
    expect(page.locator(".rc-legend li", has_text="Hard knocks")).to_contain_text("33.3%")
    expect(page.locator(".rc-legend li", has_text="D&D 5e").first).to_be_visible()

    other = visit("/house-rules")
    expect(other.get_by_text("You have none yet.")).to_be_visible()
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    other.locator("input[type=file]").set_input_files(file)
    expect(other.locator(".st-key-house-card-1 h3")).to_have_text("Hard knocks")


def test_edit_brings_a_kept_rule_into_sight_with_its_sentence(visit):
    page = visit("/house-rules?dice=d6&most=3&twists=plain", width=390)
    keep_as(page, "Hard knocks")
    for _ in range(2):
        page.locator(".st-key-edit-house-1-falling button").first.click()
        expect(page.get_by_label("Check: a roll that the victim makes")).to_be_in_viewport()
        settle(page)
    page.get_by_label("Check: a roll that the victim makes").fill("3d6")
    page.keyboard.press("Enter")
    expect(page.locator(".rc-sentence")).to_contain_text("To survive a fall, roll 3d6 and")


def test_a_broken_draft_outlasts_a_reload_and_a_visit_to_another_page(visit):
    page = visit("/house-rules?tab=edit")
    page.wait_for_url("**units=**")
    before = page.url
    page.get_by_label("Dead if").fill("damage >= hpp")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text("hpp")
    page.wait_for_url(lambda url: url != before)
    page.reload()
    expect(page.locator("mark")).to_have_text("hpp", timeout=30_000)
    go_to(page, "Sources")
    expect(page.get_by_label("Dead if")).to_have_count(0)
    go_to(page, "House rules")
    page.get_by_role("tab", name="Edit by hand").click()
    expect(page.get_by_label("Dead if")).to_have_value("damage >= hpp")


def test_a_cell_of_a_table_is_edited_after_a_change_of_topic(visit):
    page = visit("/house-rules?tab=edit&system=dnd-5e")
    page.get_by_role("combobox", name="Rule to fix").click()
    page.get_by_role("option", name="Skills").click()
    expect(page.get_by_label("The roll", exact=True)).to_be_visible()
    page.get_by_role("combobox", name="Rule to fix").click()
    page.get_by_role("option", name="Lifting").click()
    page.get_by_label("Lift off the ground").fill("lookup(strength, {1: 90, 11: 200})")
    page.keyboard.press("Enter")
    expect(page.locator(".rc-fields")).to_have_count(2)
    expect(page.get_by_label("Row 2: Value")).to_have_value("200")
    settle(page)
    page.get_by_label("Row 2: Value").fill("250")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Lift off the ground")).to_have_value("lookup(strength, {1: 90, 11: 250})")


@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_a_name_stays_plain_text_in_the_page_the_chart_the_csv_and_the_file(visit, tmp_path, name):
    def is_plain(page):
        expect(page.locator(".rc-legend li", has_text=name).first).to_be_visible()
        assert page.locator("img[src=x], a[href=x], .katex").count() == 0

    page = visit("/house-rules")
    keep_as(page, name)
    is_plain(page)
    page.get_by_role("link", name="Compare it on Falling").click()
    expect(page.locator("td", has_text=name)).to_be_visible(timeout=30_000)
    settle(page)
    is_plain(page)
    page.locator(".rc-plot").hover()
    expect(page.locator(".hoverlayer")).to_contain_text(name)
    image = downloaded(page, page.get_by_role("button", name="SVG").first, tmp_path)
    assert name in "".join(ElementTree.parse(image).getroot().itertext()).replace("\u2060", "")

    table = downloaded(page, page.locator(".st-key-csv-falling-heights button").first, tmp_path)
    names = [row[0] for row in csv.reader(table.read_text("utf-8-sig").splitlines())]
    assert "'" * name.startswith("=") + f"{name} (house rule)" in names

    page.get_by_role("button", name="Share this view").click()
    file = downloaded(page, page.locator(".rc-share button", has_text="file"), tmp_path)
    offline = visit(file.as_uri())
    is_plain(offline)
    expect(offline.locator("td", has_text=name)).to_be_visible()


def test_a_rule_as_long_as_gurps_is_printed_whole(visit):
    draft = files.draft_of(topic_entries(printed_games(), "falling")["gurps-4e"]).replace("21.4", "25")
    page = visit(f"/screen?system=gurps-4e&house={pack(files.finish(draft, 'Ours'))}", width=718)
    page.emulate_media(media="print")
    words = page.locator("#panel-falling")
    expect(words).to_contain_text("25 times the yards fallen")
    expect(words).to_contain_text("nobody helps, you die if")
    assert words.evaluate("(words) => words.scrollHeight <= words.clientHeight + 1")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 2


def test_a_card_opens_its_own_rule_and_not_the_last_one(visit):
    page = visit("/house-rules", width=390)
    keep_as(page, "First")
    page.get_by_label("Name it").fill("Second")
    page.locator(".st-key-house-keep-it button").click()
    expect(page.locator(".st-key-house-card-2 h3")).to_have_text("Second")
    page.get_by_role("link", name="Put it on the GM screen").first.click()
    expect(page.locator("#panel-falling h3")).to_contain_text("First")
    expect(page.locator("#panel-lifting")).to_contain_text("15 lb for each point of Strength")
    settle(page)
    page.go_back()
    page.get_by_role("link", name="Compare it on Falling").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Will this fall kill them?")
    settle(page)
    expect(page.locator(".rc-legend li")).to_contain_text(["Reality", "D&D 5e", "First"])
    expect(page.locator(".rc-legend li", has_text=re.compile("Second|GURPS"))).to_have_count(0)


def test_a_whole_game_is_copied_edited_and_graded(visit):
    page = visit("/house-rules?system=dnd-5e", width=390)
    page.get_by_role("button", name="Start a whole game from D&D 5e").dblclick()
    settle(page)
    page.get_by_role("button", name="Edit missiles").click()
    settle(page)
    field = page.get_by_role("textbox", name="Longest range")
    field.fill("100")
    field.blur()
    settle(page)
    page.get_by_role("button", name="Update it").click()
    expect(page.get_by_text("Updated “Our D&D 5e”")).to_be_visible()
    page.get_by_role("link", name="See how real it is").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("How real is Our D&D 5e?")
    page.reload()
    # Nothing is hit beyond 100 ft, where a real archer still hits most shots.
    expect(page.locator("#section-missiles")).to_contain_text("Too hard: at 102 ft, 0% of shots hit")
