"""What a link holds that the campaign does not, with an offer to add it. Nothing is added unasked."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import streamlit as st

from core.campaign.campaign import Campaign, format_view, view_key
from core.campaign.characters import Party, by_name
from core.campaign.house_rules import add_rule, name_of, named_apart, namesake, place_named
from core.campaign.merging import Link, same_name
from core.campaign.party import add_characters, with_party
from ui.kit import blocks, saved_views
from ui.kit.party import PartySettings
from ui.kit.storage import storage
from ui.kit.text import listed, quoted
from ui.kit.undo import has_last_action, show_last_action, undoable
from ui.kit.visit import visit

_SPOT = "link"
_MOST_NAMED = 4


@dataclass(frozen=True)
class _Offer:
    key: str
    text: str
    buttons: Mapping[str, Callable[[], None]]


def show_offers() -> None:
    current = visit()
    offers = (*_house_rule_offers(), *_character_offers(), *_work_offers())
    for offer in (each for each in offers if each.key not in current.dismissed_offers):
        with st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", key=f"offer-{offer.key}"
        ):
            blocks.show(offer.text, kind="offer")
            for index, (label, on_click) in enumerate(offer.buttons.items()):
                st.button(label, key=f"take-{offer.key}-{index}", on_click=on_click)
            st.button(
                "Not now", key=f"dismiss-{offer.key}", type="tertiary", on_click=_dismiss, args=(offer.key,)
            )
    if has_last_action(_SPOT):
        show_last_action(_SPOT)


def _dismiss(key: str) -> None:
    visit().dismissed_offers.add(key)


def _house_rule_offers() -> Iterator[_Offer]:
    texts = [visit().settings.house[place] for place in visit().guests]
    if not texts:
        return
    names = listed([quoted(name_of(text)) for text in texts])
    text = f"This link has the house rule{'s' if len(texts) > 1 else ''} {names}."
    if any(namesake(storage().campaign, each) is not None for each in texts):
        buttons = {
            "Keep both": partial(_add_rules, names),
            "Replace mine": partial(_add_rules, names, replace=True),
        }
        yield _Offer("house", f"{text} You have another of the same name.", buttons)
    else:
        yield _Offer("house", text, {"Add to my campaign": partial(_add_rules, names)})


def _add_rules(names: str, *, replace: bool = False) -> None:
    current, before = visit(), storage().campaign
    house = list(current.settings.house)
    guests = {
        place: house[place] if replace else named_apart(before, house[place]) for place in current.guests
    }

    def add(campaign: Campaign) -> Campaign:
        for place, text in guests.items():
            campaign, _ = add_rule(campaign, text, replace=replace, place=place)
        return campaign

    with undoable(_SPOT, f"Added {names} to your campaign."):
        if current.save(add):
            renamed = tuple(guests.get(place, text) for place, text in enumerate(house))
            current.settings = current.settings.changed(**current.settings.values | {"house": renamed})
            current.adopted |= set(guests.values())
            current.follow_rules(before)


def _character_offers() -> Iterator[_Offer]:
    settings, campaign = visit().settings, storage().campaign
    if not isinstance(settings, PartySettings) or settings.pc == (own := settings.own_party(campaign)):
        return
    guests, show_mine = settings.guests(campaign), {"Show mine": partial(_show_party, own)} if own else {}
    names = [name for name, character in settings.characters.items() if character in guests]
    whom = (
        listed([quoted(name) for name in names]) if len(names) <= _MOST_NAMED else f"{len(names)} characters"
    )
    if not guests:
        yield _Offer("party", "This link's party is not the same as yours is now.", show_mine)
    elif clashes := [
        quoted(other) for other in by_name(own) if any(same_name(name, other) for name in names)
    ]:
        buttons: dict[str, Callable[[], None]] = {
            "Keep both": partial(_add_characters, whom),
            "Replace mine": partial(_add_characters, whom, replace=True),
        }
        yield _Offer(
            "party",
            f"This link has {whom}. Your party has other numbers for {listed(clashes)}.",
            {**show_mine, **buttons},
        )
    else:
        yield _Offer(
            "party",
            f"This link has {whom}.",
            {"Add to my party": partial(_add_characters, whom), **show_mine},
        )


def _show_party(party: Party) -> None:
    visit().settings = visit().settings.with_party(party)


def _add_characters(whom: str, *, replace: bool = False) -> None:
    current = visit()
    settings: PartySettings = current.settings
    in_link = settings.guests(storage().campaign)
    guests = [
        dataclasses.replace(character, name=name)
        for name, character in settings.characters.items()
        if character in in_link
    ]
    party, names = add_characters(settings.own_party(storage().campaign), guests, replace_own=replace)

    def add(campaign: Campaign) -> Campaign:
        larger, _ = add_characters(settings.own_party(campaign), guests, replace_own=replace)
        return _with_first_game(with_party(campaign, settings.system, larger), settings.system)

    with undoable(_SPOT, f"Added {whom} to your party."):
        if current.save(add):
            current.adopted |= {
                character for name, character in by_name(party).items() if name in names.values()
            }
            current.settings = settings.with_party(party, names)


def _with_first_game(campaign: Campaign, game: str) -> Campaign:
    return campaign if campaign.game or place_named(game) is not None else campaign.changed({"game": game})


def _work_offers() -> Iterator[_Offer]:
    settings = visit().settings
    state = saved_views.view_state(visit().page, settings)
    saved = storage().campaign.view(state.page, state.game)
    for name in saved_views.work_settings(settings):
        parameter, what = settings.parameter(name), settings.fields[name].work
        shown, own = state.link[parameter], saved.get(parameter)
        if own and shown not in (own, state.defaults[parameter]):
            buttons: dict[str, Callable[[], None]] = {
                "Show mine": partial(_show, {parameter: own}),
                "Replace mine": partial(_save, {parameter: shown}, f"Replaced your {what}."),
            }
            yield _Offer(name, f"This {what} came from a link. Your campaign has another.", buttons)


def _show(link: Link) -> None:
    current = visit()
    current.settings = saved_views.with_parameters(current.page, current.settings, link)


def _save(link: Link, message: str) -> None:
    current = visit()
    state, game = saved_views.view_state(current.page, current.settings), current.settings.system

    def edit(campaign: Campaign) -> Campaign:
        view = format_view(campaign.view(state.page, state.game) | dict(link))
        return _with_first_game(campaign.changed({view_key(state.page, state.game): view}), game)

    with undoable(_SPOT, message):
        if current.save(edit):
            _show(link)
