"""House rules: fit a rule to reality or edit one, see it, name it and keep it."""

import streamlit as st

from ui.house.editor import edit
from ui.house.fitting import fit
from ui.house.keeping import show_keep, show_kept
from ui.house.preview import answer, show_method, show_preview
from ui.house.settings import EDITORS, HouseSettings
from ui.kit.choices import Tab, Tabs
from ui.kit.settings import Setting
from ui.kit.view import View
from ui.sitemap import PAGES


def _tabs(settings: HouseSettings) -> Tabs:
    by_hand = {"edit": Tab("Edit by hand", edit)}
    if settings.topic not in EDITORS:
        return Tabs(by_hand, "edit")
    return Tabs({"fit": Tab("Suggest a rule", fit)} | by_hand, "fit")


class HousePage(HouseSettings):
    tab = Setting(_tabs)


ANSWERING = HousePage, answer  # for ui/link_preview.py


def show() -> None:
    view = View(HousePage, PAGES["house-rules"].question)
    view.row("topic", "system", "units")
    with st.container(key="house-bench"):
        making, seeing = st.columns(2, gap="large")
    # First, since the editor ends with the rule's trial.
    with seeing:
        show_preview(view)
        show_keep(view)
    with making:
        view.tabs()
    show_kept(view)
    show_method(view.settings)
    view.share()
