"""Missiles: whether a shot gets there, drawn to scale, and what the games say of it."""

import streamlit as st

from core.missiles.answer import MissileAnswer
from ui.kit import blocks
from ui.kit.charts import Chart
from ui.kit.view import View
from ui.kit.who import show_character_remarks
from ui.missiles.answer import answer, flight_text
from ui.missiles.drawing import show_side_view
from ui.missiles.firearms import show_firearm
from ui.missiles.method import method_columns
from ui.missiles.scene import can_zoom_out, scene_chart, scrub_frames
from ui.missiles.tabs import MissilesPage
from ui.sitemap import PAGES


def _scene_if_any(settings: MissilesPage) -> Chart | None:
    """Another game may have no weapon that we can fly."""
    return scene_chart(settings) if isinstance(settings.answer, MissileAnswer) else None


def show() -> None:
    view = View(MissilesPage, PAGES["missiles"].question)
    settings = view.settings
    flies = not settings.armament.is_firearm
    view.row("who", "system", "traits")
    view.row("weapon", "range", "missile", "distance")
    # On a phone, assets/missiles.css moves this row to between the picture and the views.
    view.row("elevation", "ceiling", "obstacle", "obstacle_distance", "obstacle_height", "units")
    with view.more("More: heights, launch speed, air, gravity") as opened:
        if opened:
            view.row("launch_height", "target_height", *([] if flies and settings.tab == "hit" else ["size"]))
            view.row("speed", "variant")
            if flies:
                view.row("drag", "wind", "altitude", "gravity")
    show_character_remarks(view)
    view.answer(answer(settings))
    if isinstance(settings.answer, MissileAnswer):
        show_side_view(scene_chart(settings), key="missiles", scrub=scrub_frames(settings))
        view.follow("distance", "elevation", "traits", "who", "system", answer=answer, chart=_scene_if_any)
        with st.empty():
            if can_zoom_out(settings):
                view.draw("whole_reach")
        with st.container(key="missile-views"):
            blocks.show(blocks.paragraphs(flight_text(settings, settings.answer.shot)), kind="details")
            view.tabs()
            blocks.method(*method_columns(settings))
    elif settings.armament.is_firearm:
        show_firearm(view)
    view.share()
