"""The page's buttons. Each that overwrites something says what it did, and can be undone."""

import time
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any, Literal

import streamlit as st

from core.campaign.house_rules import named_apart
from core.house import files
from core.house.faults import RuleError
from core.house.games import fault_in, house_game, house_games
from core.house.topics import TOPICS
from core.rules.games import LONGEST_NAME
from ui.house.settings import HouseSettings, rule_adjective
from ui.kit.storage import storage
from ui.kit.text import listed, quoted
from ui.kit.undo import act
from ui.kit.view import View

Page = View[HouseSettings]
Spot = Literal["editor", "keep", "kept"]

JUST_OPENED = "house-rules-just-opened"


def _drafting(view: Page, topic: str, draft: str) -> dict[str, Any]:
    return {"topic": topic, "tab": "edit", "draft": {**view.settings.draft, topic: draft}}


def start_draft(view: Page, draft: str, origin: str) -> None:
    """A blank draft is your game's own rule."""
    changes = _drafting(view, view.settings.topic, draft)
    st.session_state[JUST_OPENED] = time.time()
    if view.settings.draft.get(view.settings.topic, "") in ("", draft):
        view.change(**changes)
    else:
        act("editor", f"Your draft is now {origin}.", **changes)


def edit_kept(view: Page, text: str, topic: str) -> None:
    st.session_state[JUST_OPENED] = time.time()
    message = f"Your draft is now {quoted(house_game(text).name)}."
    act("editor", message, name="", **_drafting(view, topic, files.reopened(text, topic)))


def _keep(view: Page, spot: Spot, text: str, remarks: Sequence[str] = (), **changes: Any) -> None:
    try:
        house, place = files.keep(view.settings.house, text, new=spot == "keep")
    except RuleError as fault:
        act(spot, str(fault), failed=True)
        return
    name, known = quoted(house_game(house[place]).name), any(view.settings.house[place : place + 1])
    act(
        spot,
        " ".join([f"{'Updated' if known else 'Kept'} {name}. It is on offer on every page.", *remarks]),
        house=house,
        **changes,
    )


def keep(view: Page) -> None:
    settings, topic = view.settings, view.settings.topic
    if fault := settings.fault:
        why = f"This rule was not kept. {fault}" if settings.shown else "There is no rule to keep yet."
        act("keep", why, failed=True)
        return
    text, draft = settings.finished.text, settings.draft.get(topic)
    kept = (files.reopened(one, topic) for one in settings.house if one and getattr(house_game(one), topic))
    # The editor would show another rule under this one's name. Only work that is not kept has to stay there.
    if settings.tab == "fit" and (not draft or draft in kept):
        draft = files.reopened(text, topic)
    _keep(view, "keep", text, draft={**settings.draft, topic: draft or ""})


def copy_game(view: Page) -> None:
    """Keep your game's every rule under a new name. A second tap makes no second copy."""
    settings, game = view.settings, view.settings.game
    taken = [game.colour, *(each.colour for each in house_games(settings.house))]
    text = files.finish(files.draft_of_game(game), f"Our {game.name}"[:LONGEST_NAME], taken)
    if text_kept := next((one for one in settings.house if one and _is_copy(one, text)), None):
        act("kept", f"You already have this copy, as {quoted(house_game(text_kept).name)}.")
        return
    _keep(view, "kept", named_apart(storage().campaign, text), ["Edit any of its rules, and then update it."])


def _is_copy(kept: str, text: str) -> bool:
    return all(files.first_rule(kept, topic)[1] == files.first_rule(text, topic)[1] for topic in TOPICS)


def delete(view: Page, place: int) -> None:
    settings = view.settings
    if not any(settings.house[place : place + 1]):
        return  # a second tap on the same button
    game, house = house_game(settings.house[place], place + 1), files.delete(settings.house, place)
    moved = (
        f" Your game is now {settings.changed(house=house).game.name}." if settings.system == game.id else ""
    )
    act("kept", f"Deleted {quoted(game.name)}.{moved}", house=house)


def upload(view: Page, file_name: str, data: bytes, *, replace: bool) -> None:
    """Keep a file that works. One that does not becomes the draft, so that it can be put right."""
    try:
        text, left_out = files.read_upload(data)
    except RuleError as error:
        act("kept", f"{quoted(file_name)} cannot be used. {error}", failed=True)
        return
    whole = _filled_in(view, text, file_name) if fault_in(text) else text
    if not (fault := fault_in(whole)):
        others = listed([rule_adjective(topic) for topic in left_out])
        remarks = [f"Its {others} rules were left out."] if left_out else []
        own = storage().campaign
        if not replace and whole not in own.house and (renamed := named_apart(own, whole)) != whole:
            whole, remarks = renamed, ["You had another of that name, which stays.", *remarks]
        _keep(view, "kept", whole, remarks)
        return
    message = f"{quoted(file_name)} cannot be used. {fault} It is open under “Edit by hand”."
    act("kept", message, failed=True, name="", **_drafting(view, _topic_of(text, fault, view), text))


def _filled_in(view: Page, text: str, file_name: str) -> str:
    """The editor would supply a missing name, summary or source, so those are no reason to refuse a file."""
    name = files.own_name(text) or PurePath(file_name).stem[:LONGEST_NAME]
    try:
        return files.finish(text, name, [game.colour for game in house_games(view.settings.house)])
    except RuleError:
        return text


def _topic_of(text: str, fault: RuleError, view: Page) -> str:
    blamed = [topic for topic in TOPICS if fault.key.startswith(topic)]
    return next(iter(blamed or [topic for topic in TOPICS if f"[{topic}]" in text]), view.settings.topic)
