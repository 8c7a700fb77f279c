"""Every game on every page and tab, in both units, with More open and every control at both ends."""

import json
import re
import traceback
from functools import partial
from itertools import product

import pytest
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.testing.v1 import AppTest

from ui.kit.choices import Choice, Choices, Switch
from ui.kit.numbers import Number
from ui.kit.rows import Rows
from ui.kit.settings import query_string
from ui.kit.traits import Traits
from ui.kit.view import View
from ui.kit.visit import enter
from ui.screen.settings import PanelRule
from ui.shell import run_page
from ui.sitemap import PAGES

UNITS = ("metric", "imperial")
LOW, HIGH = ENDS = (0, -1)
# Settings that make it another page, as a tab does if it changes what is outside the tabs.
MODES = {"house-rules": ("topic", "tab")}
NO_RULES = "engel"
WRONG = re.compile(r"\b(?:nan|inf|(?<!placeholder\":\")None(?! of)|cannot be worked out|was left out)\b")


def at_end(control, end):
    """A control's first or last value. One that has no ends, such as free text, keeps its default."""
    match control:
        case Number():
            return (control.low, control.high)[end]
        case Traits():
            return {name: (trait.min, trait.max)[end] for name, trait in control.traits.items()}
        case Switch():
            return (False, True)[end]
        case Choice() if control.options:
            return list(control.options)[end]
        case Choices():
            return ((), tuple(control.options))[end]
        case Rows():
            columns = list(control.columns.values())
            rows = control.default or [("A", *[None] * (len(columns) - 1))] * 2 * (not control.names)
            return tuple(
                tuple(
                    at_end(column, end) if isinstance(column, Number) else cell
                    for column, cell in zip(columns, row, strict=True)
                )
                for row in rows
            )
    return control.default


def settings_with(model, given, moved=(), end=LOW, but=()):
    """A page's defaults, with the values `given`, and the settings `moved` to an end, `but` for some kinds."""

    def value_of(setting, control):
        moves = setting.name in moved and not isinstance(control, but)
        return given.get(setting.name, at_end(control, end) if moves else control.default)

    return model(value_of)


def subjects(model, names, address):
    """Every choice of the settings called `names`, in both units and in each of the page's modes."""
    found = [{}]
    for name in (*MODES.get(address, ()), *names, "units"):
        if name in model.fields:
            controls = [(given, settings_with(model, given).controls[name]) for given in found]
            found = [
                given | {name: option}
                for given, control in controls
                for option in (control.offered(NO_RULES) if name == "system" else control.options)
            ]
    return found


def empty_charts(charts):
    for chart in charts:
        values = (value for trace in chart["data"] for value in trace.get("y", trace.get("z", ())))
        # A side view with no flight still has its ground and people, which are shapes.
        if all(value is None for value in values) and not ("scrub" in chart and chart["layout"]["shapes"]):
            yield f"the chart {chart['name']} is empty"


def faults_in(element):
    if element.HasField("exception"):
        yield "\n".join([element.exception.message, *element.exception.stack_trace[-2:]])
    # As a headline figure, “None” is an answer.
    text = re.sub("None</b>|<[^>]*>", " ", element.html.body)
    if data := element.bidi_component.bytes:
        text = data.decode()
        if re.search("[:,[]-?(?:NaN|Infinity)", text):
            yield "a number that is not JSON"
        sent = json.loads(text)
        content = sent["content"]
        if "chart-" in element.bidi_component.id:
            yield from empty_charts([content])
        elif sent["script"] == "sections":
            yield from empty_charts(each["chart"] for each in content["sections"] if each["chart"])
    for found in WRONG.finditer(text):
        yield " ".join(text[max(found.start() - 60, 0) : found.end() + 90].split())


class Tour:
    """Draws a page many times within one script run, each time for a new visitor and with all its tabs in turn.

    An AppTest for each view and tab takes several times as long, so this leans on Streamlit's run context.
    """

    def __init__(self, address, monkeypatch):
        self.address, self.drawn, self.faults = address, set(), {}
        binding, tabs = View.binding, View.tabs

        def every_tab(view, name="tab", *arguments):
            opened = view.settings.values[name]
            for tab in sorted(view.settings.controls[name].options, key=lambda tab: tab == opened):
                view.change(**{name: tab})
                get_script_run_ctx().shared.reset()  # two tabs may hold the same widget
                tabs(view, name, *arguments)

        if "tab" not in MODES.get(address, ()):
            monkeypatch.setattr(View, "tabs", every_tab)
        monkeypatch.setattr(View, "binding", lambda view, name: self.drawn.add(name) or binding(view, name))
        monkeypatch.setattr(st, "expander", partial(st.expander, expanded=True))

    @property
    def settings(self):
        return st.session_state["visit"].settings

    def draw(self, link):
        context = get_script_run_ctx()
        context._enqueue = lambda message: self._note(faults_in(message.delta.new_element))
        context.session_state = SafeSessionState(SessionState(), lambda: None)
        context.reset(query_string(link), context.page_script_hash)
        try:
            enter(self.address)
            run_page.__wrapped__(self.address)
        except Exception:
            self._note([traceback.format_exc(-3)])

    def _note(self, faults):
        for fault in faults:
            self.faults.setdefault(fault, f"/{self.address}?{query_string(self.settings.to_link())}")

    def take(self, views_of):
        """`views_of` is given the page's settings class, and yields the settings to draw."""
        walked = []

        def walk():
            self.draw({})
            for settings in views_of(type(self.settings)):
                self.draw(settings.to_link())
            walked.append(True)

        def script(walk):
            walk()

        app = AppTest.from_function(script, args=(walk,), default_timeout=1200).run()
        assert not self.faults, "\n".join(f"{fault}\n    at {link}" for fault, link in self.faults.items())
        assert walked, app.exception


@pytest.fixture(params=PAGES)
def tour(request, monkeypatch):
    return Tour(request.param, monkeypatch)


@pytest.mark.slow
def test_every_game_with_every_control_at_once(tour):
    def views_of(model):
        games = subjects(
            model, [name for name in ("system", "variant") if "system" in tour.drawn], tour.address
        )
        # Another game's rule, or an empty list of panels or dice, would leave this game untried.
        for end, but in ((LOW, PanelRule | Choices), (HIGH, PanelRule)):
            for game in games:
                tour.drawn.clear()
                yield settings_with(model, game, model.fields, end, but)
                # A scene that cannot be computed says so, and has no tabs.
                if "tab" in model.fields and "tab" not in tour.drawn:
                    yield settings_with(model, game, model.fields, end, but | Number)

    tour.take(views_of)


def test_each_control_alone(tour):
    """In the usual game. One extreme can hide another, as a budget of nothing hides every skill."""

    def views_of(model):
        for given in subjects(model, (), tour.address):
            tour.drawn.clear()
            yield (usual := settings_with(model, given))
            for name, end in product(sorted(tour.drawn - {"system", *given}), ENDS):
                if (settings := settings_with(model, given, [name], end)).values != usual.values:
                    yield settings

    tour.take(views_of)
