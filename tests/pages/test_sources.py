import json
import re
from urllib.parse import urlsplit

import pytest
from markupsafe import Markup

from core.packing import pack
from core.rules.addresses import split_addresses
from ui.topics import TOPICS

BAIT = "doi:10.1000/bait, GitHub bait/bait and https://bait.example/x"
HOUSE = pack(f"""
name = "bait.example/name"
[[falling]]
summary = "{BAIT}"
unit = "m"
check = "3d10"
dead = "check < height"
assumptions = ["{BAIT}"]
source = {{ book = "{BAIT}", checked = "source", via = ["{BAIT}"] }}
""")


def addresses(html):
    return [Markup(each).unescape() for each in re.findall(r'href="(.*?)"', html)]


@pytest.mark.parametrize(
    ("text", "urls"),
    [
        ("Hsieh 2020, doi:10.3390/ijerph17114163.", ["https://doi.org/10.3390/ijerph17114163"]),
        ("doi:10.1177/1460408616689807 (n = 97)", ["https://doi.org/10.1177/1460408616689807"]),
        ("PMID 28643032 (n = 116).", ["https://pubmed.ncbi.nlm.nih.gov/28643032/"]),
        ("in GitHub olimot/srd-v3.5-md, on checks", ["https://github.com/olimot/srd-v3.5-md"]),
        ("github.com/orffen/cepheus-srd: src/book1/a.md", ["https://github.com/orffen/cepheus-srd"]),
        ("at https://www.dndbeyond.com/srd. The SRD", ["https://www.dndbeyond.com/srd"]),
        ("a summary on GitHub, B/X, r/Palladium and the wiki at nwod.org", []),
    ],
)
def test_only_a_cited_address_is_a_link(text, urls):
    pieces = list(split_addresses(text))
    assert [url for _, url in pieces if url] == urls
    assert "".join(piece for piece, _ in pieces) == text


@pytest.mark.parametrize("page", [*(topic.address for topic in TOPICS.values()), "screen", "game", "home"])
def test_each_source_line_leads_to_an_entry(open_page, page):
    shown = open_page(f"/{page}?system=gurps-4e")
    sent = (json.loads(each.proto.bytes)["content"] for each in shown.app.get("bidi_component"))
    drawn = (part["chart"] for each in sent if each for part in each.get("sections", [{"chart": each}]))
    links = {chart["sourceLink"] for chart in drawn if chart and "legend" in chart}
    links |= {address for address in addresses(shown.html) if address.startswith("./sources?")}
    assert links
    for link in links:
        sources, entry = open_page(link.removeprefix(".")), urlsplit(link).fragment
        assert "was left out" not in sources.text
        assert not entry or f'id="{entry}"' in sources.html
        if own := [id for id, topic in TOPICS.items() if topic.address == page]:
            assert entry.startswith("figure-") or [sources.settings.tab] == own


def test_sources_links_its_dois_and_repositories(open_page):
    found = addresses(open_page("/sources?tab=falling").html)
    assert "https://doi.org/10.3390/ijerph17114163" in found
    assert "https://github.com/richardwilkes/gcs" in found


@pytest.mark.parametrize("page", ["sources", "falling", "screen", "game"])
def test_a_house_rule_s_text_is_never_a_link(open_page, page):
    html = open_page(f"/{page}?system=house-1&house={HOUSE}").html
    assert page == "game" or BAIT in html
    assert not [address for address in addresses(html) if "bait" in address]
    assert not re.search(r"<a [^>]*>[^<]*10.1000/bait", html)
