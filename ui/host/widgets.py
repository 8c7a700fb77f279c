"""Keeping a widget, Streamlit's or our own, in step with the setting that it shows."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from zlib import crc32

import streamlit as st

from ui.host.scripts import run_script

Option = TypeVar("Option")


@dataclass(frozen=True)
class Binding:
    """Ties a control's widgets to one setting."""

    key: str
    commit: Callable[[Any], None]
    latest: Callable[[], Any]  # a callback's own copy is stale if another widget changed in the same instant


class RefusalError(Exception):
    """What was entered cannot be used. The message is shown beside it."""


def run_input(
    script: str,
    content: Mapping[str, Any],
    on_input: Callable[[Any], None],
    *,
    key: str,
    kind: str = "",
    meaning: Any = None,
    holds: Any = None,
) -> None:
    """Draw a control of our own. assets/outbox.js repeats each input until a drawing acknowledges it.

    Input made under another `meaning`, such as other units, is dropped. `kind` starts the element's CSS class.
    `holds` is the setting's value: input from before a reload counts only if that is still the same.
    """
    receipts: dict[str, tuple[str, str]] = st.session_state.setdefault("receipts", {})
    received, fault = receipts.get(key, ("", ""))
    token, checksum = json.dumps(meaning), crc32(repr(holds).encode())

    def on_message(message: dict[str, Any]) -> None:
        if message["id"] == receipts.get(key, ("", ""))[0]:
            return
        receipts[key] = message["id"], ""
        try:
            if message["meaning"] == token and message.get("holds", checksum) == checksum:
                on_input(message["value"])
        except RefusalError as refusal:
            receipts[key] = message["id"], str(refusal)

    receipt = {
        "key": key,
        "id": received,
        "fault": fault,
        "meaning": token,
        "holds": checksum,
    }
    run_script(
        script, {**content, "receipt": receipt}, key=f"{kind}-{key}" if kind else key, on_message=on_message
    )


def bound(
    binding: Binding,
    shown: Any,
    *,
    convert: Callable[[Any], Any] | None = None,
    shape: Any = None,
) -> Any:
    """The `key` and `on_change` for a widget that shows `shown`. `convert` turns what it holds into the setting.

    `shape` is its labels. When they change it becomes a new widget, since the browser would go on holding an old one.
    """
    key = binding.key
    # Two keys take turns, since Streamlit remembers every widget until the visitor leaves.
    # One entry holds them all, since Streamlit walks through every entry several times a run.
    shapes = st.session_state.setdefault("shapes", {})
    is_second, drawn = shapes.get(key, (False, shape))
    is_second ^= drawn != shape
    shapes[key] = is_second, shape
    key += "-2" if is_second else ""
    if st.session_state.get(key) != shown:
        st.session_state[key] = shown

    def on_change() -> None:
        held = st.session_state[key]
        binding.commit(convert(held) if convert else held)

    return {"key": key, "on_change": on_change}


def bound_to_options(binding: Binding, shown: Any, labels: Mapping[Any, str]) -> Any:
    """As `bound`, with the options too, for a widget that holds one of `labels` or a list of them."""
    tied = bound(binding, shown, convert=tuple if isinstance(shown, list) else None, shape=labels)
    return tied | {"options": list(labels), "format_func": labels.__getitem__}


def distinct(labels: Mapping[Option, str]) -> dict[Option, str]:
    """Labels made unique, since a widget knows its options by them and users can name two things alike."""
    unique: dict[Option, str] = {}
    for option, label in labels.items():
        unique[option] = f"{label} ({option})" if label in unique.values() else label
    return unique
