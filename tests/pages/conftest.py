import json
from urllib.parse import parse_qs, urlsplit

import pytest
from markupsafe import Markup
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from ui.kit.storage import Storage

# Each AppTest would spend 70 ms searching the installed packages for components, and we use none of theirs.
_COMPONENTS = BidiComponentManager()
_INPUTS = ("box", "slider", "picker", "fields", "tabs", "scenes")


def _page_script(address):
    import streamlit as st

    from ui.kit.visit import enter
    from ui.shell import run_page

    current = enter(address)
    if changes := st.session_state.pop("changes", None):
        current.change(changes)
    run_page(address)


class OpenPage:
    """A page run without a browser. `app` has its widgets, keyed `<page>-<setting>`.

    `stored` are the entries of the campaign in the visitor's browser, and `problem` is that of its storage.
    """

    def __init__(self, link, stored=None, problem=""):
        parts = urlsplit(link)
        self.app = AppTest.from_function(
            _page_script, args=(parts.path.strip("/") or "home",), default_timeout=60
        )
        self.app._bidi_component_manager = _COMPONENTS
        self.app.query_params.update(parse_qs(parts.query, keep_blank_values=True))
        if stored is not None:
            self.app.session_state["storage"] = held = Storage()
            session = held.message()["session"]
            held.receive({"session": session, "id": 1, "applied": 0, "entries": stored, "problem": problem})
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception, self.app.exception[0].stack_trace
        return self

    def _drawn(self, *scripts):
        drawn = ((each.proto.id, json.loads(each.proto.bytes)) for each in self.app.get("bidi_component"))
        return [(id, sent["content"]) for id, sent in drawn if sent["script"] in scripts]

    def _inputs(self):
        return self._drawn(*_INPUTS)

    @property
    def boxes(self):
        """What each box for a text or a number shows, by its key, `<page>-<setting>`."""
        return {content["receipt"]["key"]: content for _, content in self._inputs() if "text" in content}

    def enter(self, key, value):
        """Type into one of our own controls, named by its key or its label, and run the page."""
        ((id, receipt),) = (
            (id, content["receipt"])
            for id, content in self._inputs()
            if key in (content["receipt"]["key"], content.get("label"))
        )
        typed = str(value) if isinstance(value, int | float) else value
        message = {"id": receipt["id"] + "+", "meaning": receipt["meaning"], "value": typed}
        states = self.app._tree.get_widget_states()
        trigger = json.dumps([{"event": "message", "value": message}])
        states.widgets.add(id=_make_trigger_id(id, "events"), json_trigger_value=trigger)
        self.app._run(states)
        assert not self.app.exception, self.app.exception[0].stack_trace
        return self

    @property
    def settings(self):
        return self.app.session_state["visit"].settings

    def press(self, label):
        """Press the first button with this label."""
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    def change(self, **changes):
        """Change settings as their controls would, those too that only a browser can draw."""
        self.app.session_state["changes"] = changes
        return self.run()

    @property
    def stored(self):
        """The campaign's entries, to open another page with."""
        return dict(self.app.session_state["storage"].campaign.entries)

    @property
    def html(self):
        sections = (each["html"] for _, content in self._drawn("sections") for each in content["sections"])
        return "\n".join([*(element.proto.body for element in self.app.get("html")), *sections])

    @property
    def text(self):
        return Markup(self.html.replace("</", " </")).striptags()


@pytest.fixture
def open_page():
    return OpenPage
