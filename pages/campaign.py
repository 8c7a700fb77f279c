"""Campaign: all that this browser holds, as a list and as a file."""

import streamlit as st

from ui.campaign.actions import show_file_controls, show_forget, show_history
from ui.campaign.contents import show_contents
from ui.campaign.settings import CampaignSettings
from ui.kit import blocks
from ui.kit.storage import storage
from ui.kit.view import View
from ui.sitemap import PAGES


def show() -> None:
    view = View(CampaignSettings, PAGES["campaign"].question)
    blocks.show(
        blocks.paragraphs(
            "All that you enter is saved in this browser as you go. The server stores none of it."
        ),
        kind="lede",
    )
    contents, actions = st.columns([3, 2], gap="large")
    with contents:
        view.row("system", "units")
        show_contents(view.settings, storage().campaign)
    with actions:
        show_file_controls()
        show_history()
        show_forget()
