"""A campaign's house rules beside a link's. A rule's id is its place, so a link's rules may have to move."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from core.campaign.campaign import Campaign, CampaignError, house_key
from core.campaign.merging import Link, is_numbered, same_name, unused_name
from core.campaign.scenes import Scene, edit_scenes
from core.campaign.stand_ins import without_stand_in
from core.house.files import write
from core.house.games import (
    MOST_IN_A_LINK,
    MOST_PLACES,
    VACANT,
    fault_in,
    read_document,
    without_trailing_vacancies,
)
from core.packing import pack
from core.rules.games import LONGEST_NAME

VACANCY = "none"  # an empty place, in a link
_HOUSE_ID = re.compile(r"house-([1-9]\d?)(:.*)?")

Moves = Mapping[int, int]  # from an old place to a new one


def usable_rules(campaign: Campaign) -> tuple[str, ...]:
    """A damaged rule stays in the campaign, but no page sees it."""
    return without_trailing_vacancies(
        [text if text and not fault_in(text) else VACANT for text in campaign.house]
    )


def name_of(text: str) -> str:
    return str(read_document(text)["name"])


def namesake(campaign: Campaign, text: str) -> int | None:
    """The place of the campaign's rule that has this one's name."""
    places = (
        place
        for place, own in enumerate(usable_rules(campaign))
        if own and same_name(name_of(own), name_of(text))
    )
    return next(places, None)


def named_apart(campaign: Campaign, text: str) -> str:
    """The rule under a name that none of the campaign's has."""
    name = unused_name(name_of(text), [name_of(own) for own in usable_rules(campaign) if own], LONGEST_NAME)
    return text if name == name_of(text) else write(read_document(text) | {"name": name})


def _added_before(campaign: Campaign, text: str) -> int | None:
    """The place of this very rule, where a clash has given it a numbered name."""
    document, name = read_document(text), name_of(text)
    places = (
        place
        for place, own in enumerate(usable_rules(campaign))
        if own
        and is_numbered(name_of(own), name, LONGEST_NAME)
        and read_document(own) == document | {"name": name_of(own)}
    )
    return next(places, None)


def add_rule(campaign: Campaign, text: str, *, replace: bool = False, place: int = 0) -> tuple[Campaign, int]:
    """The campaign with one more rule, at `place` if that is free. A clash of names keeps both, unless `replace`."""
    if text in campaign.house:
        return campaign, campaign.house.index(text)
    if replace and (own := namesake(campaign, text)) is not None:
        return campaign.changed({house_key(own): text}), own
    if (own := _added_before(campaign, text)) is not None:
        return campaign, own
    free = (each for each in (place, *range(MOST_PLACES)) if house_key(each) not in campaign.entries)
    if (chosen := next(free, None)) is None:
        raise CampaignError("There is no room for another house rule. Delete one first.")
    return campaign.changed({house_key(chosen): named_apart(campaign, text)}), chosen


def edit_rules(campaign: Campaign, before: Sequence[str], after: Sequence[str]) -> Campaign:
    """Keep, update or delete the rules that changed in a view. One that another tab changed meanwhile stays too."""
    for place, (old, new) in enumerate(zip_longest(before, after, fillvalue=VACANT)):
        if old == new:
            continue
        if old and campaign.entries.get(house_key(place)) == old:
            campaign = campaign.changed({house_key(place): new}) if new else delete_rule(campaign, place)
        elif new:
            campaign, _ = add_rule(campaign, new, place=place)
    return campaign


def delete_rule(campaign: Campaign, place: int) -> Campaign:
    """Its views go with it, and its scenes take a copy, or they would pass to the next rule in that place."""

    def with_copy(scene: Scene) -> Scene:
        if "house" in scene.link or place not in used_places(scene.link, campaign.house):
            return scene
        return replace(scene, link=with_rules(scene.link, campaign.house))

    game = f"house-{place + 1}"
    campaign = without_stand_in(edit_scenes(campaign, with_copy), game)
    keys = [house_key(place), *(key for key in campaign.entries if key.endswith(f"/{game}"))]
    return campaign.changed(dict.fromkeys([*keys, "game"] if campaign.game == game else keys))


def beside_own(
    shown: Sequence[str], own_before: Sequence[str], own: Sequence[str]
) -> tuple[tuple[str, ...], Moves]:
    """A view's rules once the visitor's own are in their places. Those that are only a link's take free places."""
    placed = dict(enumerate(own))
    moves, guests = {}, []
    for place, text in enumerate(shown):
        if text and text in own:
            moves[place] = place if placed.get(place) == text else own.index(text)
        elif text and text not in own_before:
            guests.append(place)
    for place in sorted(guests, key=lambda place: bool(placed.get(place))):
        moves[place] = next(each for each in (place, *range(MOST_PLACES)) if not placed.get(each))
        placed[moves[place]] = shown[place]
    house = without_trailing_vacancies([placed.get(place, VACANT) for place in range(MOST_PLACES)])
    return house, {old: new for old, new in moves.items() if old != new}


def place_named(text: str) -> int | None:
    """The place that a parameter's value, such as `house-2` or `house-2:grim`, points to."""
    found = _HOUSE_ID.fullmatch(text)
    return int(found[1]) - 1 if found else None


def renumbered(text: str, moves: Moves) -> str:
    place = place_named(text)
    if place is None or place not in moves:
        return text
    return f"house-{moves[place] + 1}" + text.removeprefix(f"house-{place + 1}")


def renumbered_link(link: Link, moves: Moves, typed: Collection[str] = ()) -> dict[str, list[str]]:
    """`typed` are the parameters that hold the visitor's own words, which stay as they are."""
    return {
        name: [text if name in typed else renumbered(text, moves) for text in texts]
        for name, texts in link.items()
    }


def used_places(link: Link, house: Sequence[str]) -> list[int]:
    """The places of the house rules that a link's other parameters name."""
    named = dict.fromkeys(place_named(text) for texts in link.values() for text in texts)
    return [place for place in named if place is not None and any(house[place : place + 1])]


def packed_rules(house: Sequence[str]) -> list[str]:
    return [VACANCY if text == VACANT else pack(text) for text in house]


def with_rules(link: Link, house: Sequence[str], also: Iterable[int] = ()) -> dict[str, list[str]]:
    """The link, with just the house rules that it uses, and as many of those at `also` as fit."""
    rest = {name: list(texts) for name, texts in link.items() if name != "house"}
    places = list(dict.fromkeys([*used_places(rest, house), *also]))[:MOST_IN_A_LINK]
    kept = without_trailing_vacancies(
        [text if place in places else VACANT for place, text in enumerate(house)]
    )
    return rest | ({"house": packed_rules(kept)} if kept else {})
