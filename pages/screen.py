"""The GM screen: a game's tables on one sheet, for the phone or for paper."""

from functools import partial

import streamlit as st

from ui.host.scripts import run_script
from ui.kit import blocks
from ui.kit.share import full_link
from ui.kit.storage import storage
from ui.kit.tables import csv_button
from ui.kit.view import View
from ui.screen.scenes import scenes_panel, show_scene_actions
from ui.screen.settings import PANEL_TITLES, RULE_PANELS, ScreenSettings
from ui.screen.sheet import panel_csv, prepare_sheet, sheet
from ui.sitemap import PAGES


def show() -> None:
    view = View(ScreenSettings, PAGES["screen"].question)
    settings = view.settings
    view.row("system", "units", "panel")
    with st.container():
        # With a house rule, the choice of rules is what the visitor came for.
        if settings.house and settings.topics:
            view.row(*settings.topics)
    with view.more("More: characters" if settings.house else "More: other rules, characters") as opened:
        if opened:
            _more(view)
    run_script("print", {"label": "Print"}, key="print")
    show_scene_actions()
    blocks.show(sheet(settings, full_link(""), scenes_panel(storage().campaign)), kind="sheet")
    with st.container(horizontal=True):
        for topic in settings.topics:
            if entry := settings.entry(topic):
                csv_button(
                    f"{PANEL_TITLES[topic]} CSV",
                    partial(panel_csv, settings, topic, entry),
                    key=f"screen-{topic}",
                )
    view.prepare("system", compute=prepare_sheet)
    view.share()


def _more(view: View[ScreenSettings]) -> None:
    settings = view.settings
    if settings.topics and not settings.house:
        view.row(*settings.topics)
    for topic in settings.topics:
        if settings.character(topic):
            st.caption(PANEL_TITLES[topic])
            view.row(RULE_PANELS[topic].character)
