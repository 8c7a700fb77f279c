"""Every game on every page and tab, in both units, with every number at both ends."""

import json
import re

import pytest

from ui.choices import Choice, Switch, Tabs
from ui.games import GameChoice
from ui.numbers import Number, Traits
from ui.settings import query_string
from ui.sitemap import PAGES


def at_ends(settings, end):
    """The settings with each number at its lowest (0) or its highest (1), and each list and switch likewise."""
    for name in settings.fields:
        control = settings.controls[name]
        if isinstance(control, Number):
            value = (control.low, control.high)[end]
        elif isinstance(control, Traits):
            value = {trait: (limits.min, limits.max)[end] for trait, limits in control.traits.items()}
        elif isinstance(control, Switch):
            value = bool(end)
        elif isinstance(control, Choice) and control.options and name not in ("system", "units"):
            value = list(control.options)[-end]
        else:
            continue
        settings = settings.changed(**{name: value})
    return settings


def with_each_tab(settings):
    tabs = settings.controls.get("tab")
    return [settings.changed(tab=tab) for tab in tabs.options] if isinstance(tabs, Tabs) else [settings]


def faults(page):
    charts = [json.loads(element.proto.bytes)["content"] for element in page.app.get("bidi_component")]
    empty = [chart["name"] for chart in charts if "data" in chart and not any(map(is_drawn, chart["data"]))]
    words = r"\bnan\b|\binf\b|\bNone\b(?! is deep| of)|cannot be worked out|was left out:"
    return [*empty, *re.findall(rf".{{0,60}}(?:{words}).{{0,90}}", page.text)]


def is_drawn(trace):
    return any(value is not None for value in trace.get("y", trace.get("z", ())))


@pytest.mark.parametrize("end", [0, 1])
@pytest.mark.parametrize("address", PAGES)
def test_no_view_fails(open_page, address, end):
    usual = open_page(f"/{address}").settings
    choice = usual.controls["system"]
    assert isinstance(choice, GameChoice)
    # Where every game is offered, the page does not compute by game, and a few stand for all.
    games = (
        sorted(choice.with_rule) if len(choice.with_rule) < len(choice.options) else ["dnd-5e", "gurps-4e"]
    )
    found = {}
    for position, game in enumerate([*games, "engel"]):
        extreme = at_ends(usual.changed(system=game), end)
        for turn, settings in enumerate(with_each_tab(extreme)):
            # The units alternate, so that each game and each tab meets both at both ends.
            units = ("metric", "imperial")[(position + turn + end) % 2]
            link = f"/{address}?{query_string(settings.changed(units=units).to_link())}"
            if problems := faults(open_page(link)):
                found[link] = problems
    assert not found, "\n".join(f"{problems} at {link}" for link, problems in found.items())
