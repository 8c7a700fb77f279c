"""A campaign as one file, and such a file opened into another campaign."""

import json
from itertools import count

from core.campaign.campaign import MOST_CHARACTERS, Campaign, CampaignError, ViewKey, format_view, parse_view
from core.campaign.house_rules import Moves, add_rule, place_named, renumbered, renumbered_link, usable_rules
from core.campaign.party import add_characters, party_in, with_party
from core.campaign.scenes import Scene, add_scene, rename_character, scenes
from core.decoding import decode

_KIND = "Reality Check campaign"
_ADDED_APART = ("format", "undo", "house", "party", "scene")
MOST_MB = 4 * MOST_CHARACTERS // 10**6


def write_file(campaign: Campaign) -> str:
    """The history of acts stays behind."""
    entries = {key: text for key, text in sorted(campaign.entries.items()) if key != "undo"}
    return json.dumps({"kind": _KIND, "entries": entries}, ensure_ascii=False, indent=2) + "\n"


def read_file(data: bytes) -> Campaign:
    """Raises CampaignError."""
    if len(data) > MOST_MB * 10**6:
        raise CampaignError(
            f"It is over {MOST_MB} MB, too large to be a campaign. Choose a file that you downloaded from this page."
        )
    try:
        document = json.loads(decode(data))
    except json.JSONDecodeError as error:
        raise CampaignError(
            f"It is not a campaign file, or it is damaged at line {error.lineno}. Try another copy."
        ) from None
    except (ValueError, RecursionError):
        raise CampaignError(
            "It is not a campaign file. Choose one that you downloaded from this page."
        ) from None
    if not isinstance(document, dict) or document.get("kind") != _KIND:
        raise CampaignError("It is not a campaign file. Choose one that you downloaded from this page.")
    return Campaign.read(document.get("entries"))


def combined(own: Campaign, other: Campaign, *, replace: bool = False) -> Campaign:
    """My campaign with all of the other. Where the two clash both are kept, unless the other is to `replace` mine."""
    moves = {}
    for place, text in enumerate(usable_rules(other)):
        if text:
            own, moves[place] = add_rule(own, text, replace=replace, place=place)
    own, other = _with_parties(own, other, moves, replace=replace)
    for scene in scenes(other):
        own = _with_scene(own, scene, moves, replace=replace)
    for key, text in other.entries.items():
        view = ViewKey.parse(key)
        if place_named(view.game if view else text if key == "game" else "") not in (None, *moves):
            continue  # its rule was left out, and one of mine may have that place
        if view:
            own = _with_view(own, view, text, moves, replace=replace)
        elif key.partition("/")[0] not in _ADDED_APART and (replace or key not in own.entries):
            own = own.changed({key: renumbered(text, moves) if key == "game" else text})
    return own


def _with_parties(
    own: Campaign, other: Campaign, moves: Moves, *, replace: bool
) -> tuple[Campaign, Campaign]:
    """Mine with the other's characters, and the other with its scenes under the names that they now have."""
    for game in other.games_with_party:
        if place_named(game) in (None, *moves):
            here = renumbered(game, moves)
            party, names = add_characters(party_in(own, here), party_in(other, game), replace_own=replace)
            own = with_party(own, here, party)
            # From the last, since “Brom” may become “Brom (2)” while a later “Brom (2)” becomes “Brom (3)”.
            for old, new in reversed(names.items()):
                other = rename_character(other, game, old, new)
    return own, other


def _with_scene(own: Campaign, scene: Scene, moves: Moves, *, replace: bool) -> Campaign:
    """A scene that both have, but have changed since, is kept twice."""
    link = scene.link if "house" in scene.link else renumbered_link(scene.link, moves)
    mine = scenes(own)
    if any((each.name, each.page, each.link) == (scene.name, scene.page, link) for each in mine):
        return own
    twin = next((each for each in mine if each.id == scene.id), None)
    if twin and replace:
        return own.changed({twin.key: Scene(twin.id, scene.name, scene.page, link, twin.place).text})
    id = next(each for each in (scene.id + "b" * extra for extra in count()) if each not in own.scene_ids)
    return add_scene(own, Scene(id, scene.name, scene.page, link))


def _with_view(own: Campaign, key: ViewKey, text: str, moves: Moves, *, replace: bool) -> Campaign:
    """A page that both have left differently is kept as my view and a copy."""
    key = key._replace(game=renumbered(key.game, moves))
    view = format_view(renumbered_link(parse_view(text), moves))
    if not key.is_copy and (replace or own.entries.get(str(key)) in (None, view)):
        return own.changed({str(key): view})
    return own.with_copy(key.page, key.game, view)
