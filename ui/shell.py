"""What surrounds every page: the style, the navigation and the choice of page."""

from collections.abc import Mapping
from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from core.dice import DiceError
from core.rules.files import DataError
from core.rules.notes import noted_topics
from ui.host.scripts import ASSETS, STYLE, run_script
from ui.host.sweeps import pausing_sweeps
from ui.kit import blocks
from ui.kit.share import begin_share, end_share
from ui.kit.storage import Report, storage
from ui.kit.visit import SAVED_VIEW, enter, visit
from ui.sitemap import PAGES, page_script, page_title
from ui.topics import TOPICS
from ui.warm_up import wait_until_warm


@st.fragment
def run_page(address: str) -> None:
    """A fragment, so that a control redraws the page and leaves the shell alone."""
    begin_share()
    try:
        with pausing_sweeps():
            page_script(address).show()
    except DiceError as error:
        blocks.notice(blocks.rule_failure(error))
        end_share()
    except DataError as error:
        blocks.notice(f"A data file cannot be used. {error}")


def _link(address: str, current: str) -> dict[str, str]:
    """Sources opens on the page that the visitor is on. Every other page opens as they left it."""
    has_sources = current in noted_topics() or any(topic.address == current for topic in TOPICS.values())
    return {SAVED_VIEW: "own", "tab": current} if address == "sources" and has_sources else {}


def _show_navigation(pages: Mapping[str, StreamlitPage], current: str) -> None:
    """One row of menus, which assets/navigation.js opens. Streamlit's own hides behind a button on a phone."""
    home, *others = pages
    with st.container(horizontal=True, key="navigation", gap=None, vertical_alignment="center"):
        st.page_link(pages[home])
        for number, group in enumerate(dict.fromkeys(PAGES[address].group for address in others), 1):
            addresses = [address for address in others if PAGES[address].group == group]
            with st.container(key=f"group-{number}", width="content", gap=None):
                button = '<button type="button" class="rc-menu {}" aria-expanded="false">{}</button>'
                st.html(
                    blocks.markup(button, "rc-current" if current in addresses else "", group),
                    width="content",
                )
                with st.container(key=f"menu-{number}", gap=None):
                    for address in addresses:
                        st.page_link(pages[address], width="stretch", query_params=_link(address, current))


def show_page() -> None:
    pages = {
        address: st.Page(
            partial(run_page, address), title=page.title, url_path=address, default=address == "home"
        )
        for address, page in PAGES.items()
    }
    current = st.navigation(list(pages.values()), position="hidden")
    st.set_page_config(
        page_title=page_title(current.url_path or "home"), page_icon=ASSETS / "icon.svg", layout="wide"
    )
    st.html(STYLE)
    _show_navigation(pages, current.url_path)
    wait_until_warm()
    waiting = enter(current.url_path).needs_campaign and not storage().has_reported
    # Outside the page's fragment, so that a report starts a whole run. A new session has no fragment to rerun.
    message = storage().message(wants_report=True) if waiting else None
    run_script("storage", message, key="storage-script", on_message=_receive)
    if not waiting:
        current.run()


def _receive(report: Report) -> None:
    held, current = storage(), visit()
    # A browser that has applied our writes held what we assumed, so its first report is of another tab's change.
    before, is_first = held.campaign, not (held.has_reported or report["applied"])
    held.receive(report)
    if current.settings is None:
        return
    current.follow_rules(before)
    current.follow_party(before)
    if is_first:
        current.recover_work()
    else:
        current.follow_work(before)
