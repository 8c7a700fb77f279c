"""Lifting: the heaviest lift against population percentile, each game over the real curve."""

import streamlit as st

from ui.capacity.spread import spread_chart
from ui.kit.blocks import notice
from ui.kit.charts import show_chart
from ui.kit.view import View
from ui.kit.who import show_character_remarks
from ui.lifting.answer import answer
from ui.lifting.method import show_method
from ui.lifting.tabs import LiftingPage
from ui.sitemap import PAGES


def show() -> None:
    view = View(LiftingPage, PAGES["lifting"].question)
    view.row("who", "system")
    view.row("traits")
    with view.more("More: rolled scores, gym-goers, rule variant") as opened:
        if opened:
            view.row("roll", "variant", *view.settings.model_controls)
    with st.empty():
        if view.settings.roll_fault:
            notice(view.settings.roll_fault)
    show_character_remarks(view)
    view.answer(answer(view.settings))
    show_chart(spread_chart(view.settings), key="lifting")
    view.follow("traits", "who", "system", answer=answer, chart=spread_chart)
    view.row("compare", "people", "units")
    view.tabs()
    show_method(view.settings)
    view.share()
