"""The Share control: the link, its QR code, the answer as text and as a picture, and the view as one file."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlsplit

import streamlit as st
from markupsafe import escape

from ui.host.scripts import run_script
from ui.kit import blocks
from ui.kit.answer import Answer
from ui.kit.visit import visit

# A denser code is hard to scan from paper, and Discord's messages end at 2,000 characters.
LONGEST_QR = 1_200
LONGEST_MESSAGE = 2_000
# Streamlit Community Cloud shows an app in a frame, whose address has this before the page's path.
_FRAME_PATH = "/~/+"
_CHAT_MARKUP = re.compile(r"[\\*_~|`\[]|^[#>-]", re.MULTILINE)
# In the session's state, once this run has drawn the button: the answer beside it, and the file's appendix.
_SHARED = "shared"


def full_link(query: str) -> str:
    """The current page's address on the hosted copy, if one was named, or else where this visitor opened it."""
    if public_url := os.environ.get("REALITY_CHECK_PUBLIC_URL"):
        return f"{public_url.rstrip('/')}/{visit().page}?{query}"
    return f"{(st.context.url or '').replace(_FRAME_PATH, '', 1)}?{query}"


def opens_only_here(link: str) -> bool:
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")


def qr_code(link: str) -> tuple[str, int]:
    """The link's QR code as an image's address, and the squares along its side."""
    import segno

    code = segno.make_qr(link, error="L")
    return code.svg_data_uri(light="white", border=3, omitsize=True), int(code.symbol_size(border=3)[0])


def answer_lines(answer: Answer) -> list[str]:
    """The ruling, the sentence and the odds, as plain text."""
    odds = [f"{each.name} {each.reading}" for each in answer.outcomes if each.reading] or [
        f"{each.value} {each.label}" for each in answer.figures
    ]
    lines = (
        answer.ruling,
        *answer.exceptions,
        replace(answer, ruling="").text,
        " · ".join(odds),
        answer.members.text if answer.members else "",
    )
    return [escape(line).striptags() for line in lines if line]


def chat_message(answer: Answer, link: str) -> str:
    """The answer and its link, for Discord. Users' text can neither format the message nor notify anyone."""
    words = _CHAT_MARKUP.sub(r"\\\g<0>", "\n".join(answer_lines(answer)))
    return "\n".join((words.replace("@", "@\u200b"), link))


def begin_share() -> None:
    st.session_state.pop(_SHARED, None)


def has_share_button() -> bool:
    return _SHARED in st.session_state


def share_button(answer: Answer | None = None, appendix: Callable[[], str] = str) -> None:
    """`appendix` gives markup to add to the view's file."""
    st.session_state[_SHARED] = answer, appendix
    st.button("Share this view", icon=":material/share:", type="tertiary", key="share")


def end_share() -> None:
    """Draw the button, unless an answer has it. Its box opens last, when the page that it copies is complete."""
    if not has_share_button():
        share_button()
    if st.session_state["share"]:
        _share_box(full_link(visit().shared_query), *st.session_state[_SHARED])


@st.dialog("Share this view")
def _share_box(link: str, answer: Answer | None, appendix: Callable[[], str]) -> None:
    content = {
        "link": link,
        "qr": qr_code(link)[0] if len(link) <= LONGEST_QR else None,
        "answer": answer and {"lines": answer_lines(answer), "message": chat_message(answer, link)},
        "appendix": escape(appendix()),
    }
    run_script("share", content, key="share-link")
    if len(link) > LONGEST_QR:
        too_long_for = "a QR code or a chat message" if len(link) > LONGEST_MESSAGE else "a QR code"
        blocks.note(f"This link is too long for {too_long_for}. Send the file instead.")
    if opens_only_here(link):
        blocks.note(
            blocks.markup(
                "This link opens only on this computer. For friends on your Wi-Fi, start the dashboard with "
                "<code>reality-check --lan</code> or <code>make share</code>. For anyone else, send the file."
            )
        )
