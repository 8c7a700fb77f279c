import json
import re

import pytest
from markupsafe import Markup

from core.campaign.campaign import Campaign
from core.campaign.characters import Character
from core.campaign.party import with_party
from core.campaign.scenes import Scene, add_scene
from core.grades import Grade
from core.packing import pack
from core.rules.findings import findings
from core.rules.notes import notes
from ui.home.card import card_table
from ui.report import grades
from ui.sitemap import PAGES
from ui.topics import TOPICS

RULE = """
name = "=<b>Ours</b>"
[[falling]]
summary = "Roll 3d10."
unit = "m"
check = "3d10"
dead = "check < height"
source = { book = "Our table", checked = "house" }
"""
HOUSE = pack(RULE)


def links(html, kind):
    """The address and the text of each link in one part of the page."""
    part = re.search(rf'class="rc-{kind}">(.*?)</div>', html, re.DOTALL)[1]
    found = re.findall(r'<a href="\.(.*?)"(.*?</a>)', part)
    return [(Markup(address).unescape(), Markup(f"<a {rest}").striptags()) for address, rest in found]


def stories(html):
    """The address and the two sentences of each finding."""
    found = re.findall(r'class="rc-finding">.*?<p>(.*?)</p><a href="\.(.*?)"', html)
    return [(Markup(address).unescape(), Markup(words).striptags()) for words, address in found]


def test_the_findings_give_the_published_figures(open_page):
    text = " ".join(text for _, text in stories(open_page("/?units=imperial").html))
    assert "In Aberrant, 98.8% of average people survive a fall from any height." in text
    assert "an average person lifts 300 lb" in text
    # solve_ivp takes a war arrow at 62.2 m/s, from 5 ft up to 4 ft up, 218.3 ft under a 10 ft ceiling.
    assert "a longbow shoots 1,000 ft even indoors" in text
    assert "a 10 ft ceiling would stop a real one at 218 ft" in text
    assert "target number 7 is no harder than 6" in text


def test_each_finding_has_a_chart_and_the_blogs_are_credited(open_page):
    page = open_page("/")
    sent = [json.loads(each.proto.bytes) for each in page.app.get("bidi_component")]
    titles = [each["content"]["title"] for each in sent if each["script"] == "chart"]
    assert len(titles) == len(findings())
    assert all(title in page.text for title in titles)
    assert "SimAntics" in page.text
    assert "Joe Nuttall" in page.text


def test_a_returning_game_master_sees_their_table_first(open_page):
    assert "Your table" not in open_page("/", stored={}).text
    campaign = with_party(Campaign({"game": "gurps-4e"}), "gurps-4e", (Character.of("<i>Ann</i>", {}),))
    campaign = add_scene(campaign, Scene("a", "The <b>pit</b>", "falling", {"height": ["9"]}))
    page = open_page("/", stored=dict(campaign.entries) | {"house/1": RULE})
    found = links(page.html, "your-table")
    assert [text for _, text in found] == [
        "Your gameGURPS 4e",
        "Party<i>Ann</i>",
        "Scenes and GM screenThe <b>pit</b>",
        "House rules=<b>Ours</b>",
    ]
    assert all("system=gurps-4e" in address for address, _ in found)
    assert page.html.index("rc-your-table") < page.html.index("rc-finding")


def answer_text(page):
    """The answer box: its sentence and its figures, up to the page's next element."""
    box = next(element.proto.body for element in page.app.get("html") if "rc-answer" in element.proto.body)
    return Markup(box.replace("</", " </")).striptags()


def survives_any_fall(claim, page):
    survive = float(re.search(r"([\d.]+)% of average people survive", claim)[1])
    assert f"kills {100 - survive:.1f}% of average people" in answer_text(page)


def average_lift(claim, page):
    weight, share = re.search(r"lifts (.+?), (more than .+? can lift)\.", claim).groups()
    assert re.search(rf"Strength 10 lifts {re.escape(weight)} ?, {re.escape(share)}", answer_text(page))


def ceiling(claim, page):
    longest, height, real = re.search(r"shoots (\S+) .* so a (\S+) .* at (\S+) ", claim).groups()
    assert page.settings.ceiling == float(height)
    # The finding rounds a limit down to a whole number, and the page to one decimal.
    assert re.search(rf"cuts the range from \S+ \w+ to {real}(\.\d)? ", answer_text(page))
    assert re.search(rf"D&D 3\.5 {longest} \S+× {longest} ", page.text)


def quirk(claim, page):
    harder, easier = re.search(r"target number (\d+) is no harder than (\d+)", claim).groups()
    assert f"and target number {harder}," in answer_text(page)
    assert f"target number {easier} and {harder} both give" in page.text


def same_percentages(claim, page):
    charts = " ".join(each.proto.bytes.decode() for each in page.app.get("bidi_component"))
    for figure in re.findall(r"[\d.]+%", claim):
        assert figure in page.text + charts


def roll_or_buy(claim, page):
    same_percentages(claim, page.change(tab="rolled"))


BORNE_OUT = {
    "roll-or-buy": roll_or_buy,
    "survives-any-fall": survives_any_fall,
    "average-lift": average_lift,
    "ceiling": ceiling,
    "quirk": quirk,
}


@pytest.mark.parametrize("units", ["metric", "imperial"])
def test_each_finding_opens_a_view_that_bears_it_out(open_page, units):
    found = stories(open_page(f"/?units={units}&house={HOUSE}").html)
    for (address, claim), finding in zip(found, findings(), strict=True):
        page = open_page(address)
        assert "was left out" not in page.text
        assert (page.settings.units, len(page.settings.house)) == (units, 1)
        assert page.settings.game.name in claim
        BORNE_OUT.get(finding.kind, same_percentages)(claim, page)


def test_there_is_a_way_in_to_every_page(open_page):
    addresses = [address for address, _ in links(open_page("/?system=bx&units=imperial").html, "ways")]
    assert addresses == [
        f"/{page}?campaign.view=own&system=bx&units=imperial" for page in PAGES if page != "home"
    ]


@pytest.mark.parametrize("topic", [id for id, topic in TOPICS.items() if topic.load().report.tab])
def test_the_card_has_the_grades_of_the_topic_pages(open_page, topic):
    listed = TOPICS[topic]
    page = open_page(f"/{listed.address}?tab={listed.load().report.tab}&house={HOUSE}")
    table = [
        re.findall(r"<td.*?</td>", row, re.DOTALL) for row in re.findall(r"<tr.*?</tr>", page.html, re.DOTALL)
    ]
    games = [game for game in page.settings.games if getattr(game, topic)]
    assert len(games) > 5
    for game in games:
        named = re.compile(rf"</span>{re.escape(Markup.escape(game.name))}( \(|\s*<)")
        row = next(row for row in table if row and named.search(row[0]))
        said = Markup(row[2 if topic == "skills" else 1].partition("<div")[0]).striptags().casefold()
        said, grade = said.partition(". on a hard task")[0], grades(game)[topic]
        assert said == (grade.letter if isinstance(grade, Grade) else grade.text).casefold(), game.id


def test_the_card_lists_every_game_on_request_and_exports_grades_as_text(open_page):
    settings = open_page(f"/?every-game=on&house={HOUSE}").settings
    table = card_table(settings)
    assert len(table.rows) == len(settings.games)
    assert "<b>Ours" not in table.html
    assert table.csv().decode("utf-8-sig").splitlines()[1].rstrip(",") == "'=<b>Ours</b> (house rule),,A"


def test_the_picker_lists_house_rules_then_popular_games_and_none_without_a_rule(open_page):
    offered = list(open_page(f"/?house={HOUSE}").settings.controls["system"].offered("dnd-5e"))
    assert offered[0] == "house-1"
    assert offered.index("wfrp-4e") < offered.index("aberrant")
    assert not {"engel", "7th-sea"} & set(offered)
    assert open_page("/?system=engel").settings.system == "engel"


@pytest.mark.parametrize("address", ["/", "/game"])
def test_a_grade_opens_the_view_that_earned_it_however_the_page_was_left(open_page, address):
    stored = open_page("/falling?system=gurps-3e", stored={}).change(variant="blog").stored
    html = open_page(f"{address}?system=gurps-3e", stored=stored).html
    link, letter = re.search(
        r'href="\.([^"]*)" title="Falling in GURPS 3e[^>]*><span[^>]*>(\w)<', html
    ).groups()
    page = open_page(Markup(link).unescape(), stored=stored)
    assert link.endswith("#tab")
    assert letter == "A" == re.search(r'class="rc-yours".*?rc-grade-(\w)', page.html)[1]


def test_each_grade_that_differs_from_simantics_says_why(open_page):
    # From its post “Death by Falling”.
    theirs = {"aberrant": "F", "brp": "B", "dnd-3.5": "B", "dnd-4e": "D", "gurps-3e": "D", "gurps-4e": "A−"}
    theirs |= {"heavy-gear": "B−", "marvel": "F", "rifts": "F", "shadowrun-4e": "C"}
    ranking = open_page("/falling?tab=ranking")
    games = {game.id: game for game in ranking.settings.games}
    differing = {id for id, letter in theirs.items() if grades(games[id])["falling"].letter != letter[0]}
    assert differing == set(notes("falling").other_grades)
    for id, why in notes("falling").other_grades.items():
        assert re.match(rf"SimAntics gave an? {theirs[id]}[ ,]", why)
        assert why in ranking.text
        assert why in open_page(f"/game?system={id}").text
