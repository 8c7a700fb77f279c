"""Which views share frames, and what the route that streams them accepts."""

import asyncio
import gzip
import json
from urllib.parse import urlencode

import pytest
from starlette.requests import Request

from ui.host import sweeps

HEAVY_GEAR = "/falling?system=heavy-gear&units=metric"


def sweep_of(page, key=None):
    """That of the control with this key, or else of the main number."""
    drawn = (json.loads(each.proto.bytes) for each in page.app.get("bidi_component"))
    offered = next(sent["content"] for sent in drawn if sent["script"] == "live")
    return offered[key or next(iter(offered))]["sweep"]


def fetch(sweep, stops):
    async def respond():
        query = urlencode({"sweep": sweep, "at": stops.split(",")}, doseq=True).encode()
        scope = {"type": "http", "query_string": query, "headers": [(b"accept-encoding", b"gzip")]}
        response = await sweeps.frames_response(Request(scope))
        if response.status_code != 200:
            return response.status_code
        body = b"".join([part async for part in response.body_iterator])
        return dict(map(json.loads, gzip.decompress(body).splitlines()))

    return asyncio.run(respond())


@pytest.mark.parametrize(
    ("link", "other", "is_shared"),
    [
        (f"{HEAVY_GEAR}&height=8", f"{HEAVY_GEAR}&height=30", True),
        (HEAVY_GEAR, f"{HEAVY_GEAR}&stamina=30", False),
        (HEAVY_GEAR, HEAVY_GEAR.replace("metric", "imperial"), False),
        ("/missiles?distance=10", "/missiles?distance=20", True),
        ("/skills?skill=1&difficulty=10", "/skills?skill=2&difficulty=10", True),
        ("/skills?skill=1&difficulty=10", "/skills?skill=1&difficulty=11", False),
        ("/dice?roll=2d6", "/dice?roll=3d6", False),
    ],
)
def test_views_share_frames_only_if_just_the_number_differs(open_page, link, other, is_shared):
    assert (sweep_of(open_page(link)) == sweep_of(open_page(other))) == is_shared


def test_a_stop_that_the_box_would_refuse_has_no_frame(open_page):
    frames = fetch(sweep_of(open_page(HEAVY_GEAR)), ",8,-1,nan,tall,9")
    assert list(frames) == [None, 8, 9]
    assert "39.5%" in frames[8]["answer"][0]
    assert "data" not in frames[8]["chart"]


def test_a_request_is_bounded(open_page, monkeypatch):
    sweep = sweep_of(open_page(HEAVY_GEAR))
    assert fetch("unknown", "1") == 404
    assert fetch(sweep, "1," * sweeps.MOST_STOPS) == 400
    monkeypatch.setattr(sweeps, "_REQUEST_CPU_S", 1e-6)
    assert 0 < len(fetch(sweep, ",".join(str(stop / 7) for stop in range(280)))) < 280


@pytest.mark.parametrize(
    "address", ["falling", "lifting", "skills", "missiles", "jumping", "running", "breath"]
)
def test_every_game_on_offer_has_a_frame_that_is_the_page_s_own_answer(open_page, address):
    page, key = open_page(f"/{address}?system=dnd-5e"), f"{address}-system"
    games = [id for id, *_ in page.boxes[key]["options"]]
    frames = {game: fetch(sweep_of(page, key), game)[game][0] for game in games}
    assert frames["gurps-4e"]["answer"] in page.enter(key, "gurps-4e").html


def test_a_game_s_frame_has_the_character_that_the_campaign_left_there(open_page):
    stored = open_page("/falling?system=gurps-4e", stored={}).enter("falling-traits-hp", 37).stored
    own, stranger = (open_page("/falling?system=dnd-5e", stored=each) for each in (stored, {}))
    own_answer, strangers = (
        fetch(sweep_of(page, "falling-system"), "gurps-4e")["gurps-4e"][0]["answer"]
        for page in (own, stranger)
    )
    assert own_answer != strangers
    assert own_answer in own.enter("falling-system", "gurps-4e").html
    assert own.settings.traits["hp"] == 37
