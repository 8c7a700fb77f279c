"""The tab that fits a rule."""

import streamlit as st

from core.house import files
from ui.host.widgets import bound_to_options
from ui.house.actions import Page, start_draft
from ui.kit import blocks
from ui.kit.text import not_markdown

_RANKS = {"simplest": "Simplest", "between": "In between", "closest": "Closest"}


def fit(view: Page) -> None:
    settings = view.settings
    for names in (*settings.editor.rows(settings), ("world",)):
        view.row(*names)
    blocks.note(f"The aim: {settings.editor.target(settings)}.")
    if not (offers := settings.offers):
        blocks.notice("Choose at least one kind of die.")
        return
    sentences = {id: not_markdown(offer.sentence) for id, offer in offers.items()}
    with st.container(key="house-offers"):
        st.radio(
            "Pick a rule, and read it aloud",
            index=list(offers).index(settings.picked),
            captions=[
                f"{_RANKS[id]}. Its average error is {settings.editor.gap_text(offer.gap)}."
                for id, offer in offers.items()
            ],
            width="stretch",
            **bound_to_options(view.binding("pick"), settings.picked, sentences),
        )
    st.button("Edit this rule", icon=":material/edit:", type="tertiary", on_click=_edit, args=(view,))


def _edit(view: Page) -> None:
    if (settings := view.settings).offers:
        start_draft(
            view, files.reopened(settings.offers[settings.picked].draft, settings.topic), "the fitted rule"
        )
