"""A campaign is a flat mapping of texts, so that the browser can store each entry as it changes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import NamedTuple, Self, get_args
from urllib.parse import parse_qs, urlencode

from core.campaign.merging import Link
from core.house.games import MOST_HOUSE_RULES, MOST_PLACES, VACANT, without_trailing_vacancies
from core.units import Units

FORMAT = 1
MOST_SCENES = 200
MOST_CHARACTERS = 1_000_000  # browsers store at least 2.5 million for a site

_HOUSE_KEY = re.compile(r"house/([1-9]\d?)")
_VIEW_KEY = re.compile(r"(view|copy(?:-[1-9]\d*)?)/([a-z-]+)(?:/([a-z0-9.-]+))?")
_PARTY_KEY = re.compile(r"party/([a-z0-9.-]+)")
_SCENE_KEY = re.compile(r"scene/([a-z0-9]+)")
_SINGLE_KEYS = ("format", "game", "units", "undo")

Changes = Mapping[str, str | None]  # None removes the entry


class CampaignError(ValueError):
    """Something that cannot go into a campaign, or be read as one. The message is for the visitor."""


def house_key(place: int) -> str:
    return f"house/{place + 1}"


def party_key(game: str) -> str:
    return f"party/{game}"


class ViewKey(NamedTuple):
    """The key of a saved view, in parts. The game is blank for a page that has one view for all games."""

    kind: str  # "view" for the visitor's own; "copy", "copy-2" and so on for versions that clashed with it
    page: str
    game: str

    @classmethod
    def parse(cls, key: str) -> Self | None:
        found = _VIEW_KEY.fullmatch(key)
        return cls(found[1], found[2], found[3] or "") if found else None

    def __str__(self) -> str:
        return "/".join(filter(None, self))

    @property
    def is_copy(self) -> bool:
        return self.kind != "view"


def view_key(page: str, game: str = "") -> str:
    return str(ViewKey("view", page, game))


def parse_view(text: str | None) -> dict[str, list[str]]:
    return parse_qs(text or "", keep_blank_values=True)


def format_view(link: Link) -> str | None:
    return urlencode(link, doseq=True, safe=":/,=") or None


@dataclass(frozen=True)
class Campaign:
    """It never changes: `changed` gives a new one. Entries that it cannot read stay as they are."""

    entries: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, entries: object) -> Self:
        """Raises CampaignError unless these are the entries of a campaign that this version can use."""
        if not isinstance(entries, dict) or not all(isinstance(text, str) for text in entries.values()):
            raise CampaignError("It is damaged: some of what it holds cannot be read. Try another copy.")
        version = entries.get("format", "")
        if entries and not re.fullmatch(r"[1-9]\d{0,5}", version):
            raise CampaignError("It is damaged: it does not say which format it is in. Try another copy.")
        if entries and int(version) > FORMAT:
            raise CampaignError(
                "It was saved by a newer version of Reality Check. Update this one to open it."
            )
        return cls(entries).within_limits()

    def changed(self, changes: Changes) -> Self:
        entries = {key: text for key, text in {**self.entries, **changes}.items() if text is not None}
        has_content = entries.keys() - {"format"}
        return type(self)({**entries, "format": str(FORMAT)} if has_content else {})

    def changes_to(self, other: Self) -> dict[str, str | None]:
        keys = {**self.entries, **other.entries}
        return {
            key: other.entries.get(key) for key in keys if self.entries.get(key) != other.entries.get(key)
        }

    def within_limits(self) -> Self:
        if self.size > MOST_CHARACTERS:
            raise CampaignError(
                f"A campaign holds {MOST_CHARACTERS:,} characters of text, and this would go over. "
                "Delete a house rule or a scene to make room."
            )
        if sum(map(bool, self.house)) > MOST_HOUSE_RULES:
            raise CampaignError(f"A campaign holds {MOST_HOUSE_RULES} house rules. Delete one to make room.")
        if len(self.scene_ids) > MOST_SCENES:
            raise CampaignError(f"A campaign holds {MOST_SCENES} scenes. Delete one to make room.")
        return self

    @property
    def size(self) -> int:
        """The history of acts has a limit of its own."""
        return sum(len(key) + len(text) for key, text in self.entries.items() if key != "undo")

    @property
    def game(self) -> str | None:
        return self.entries.get("game")

    @property
    def units(self) -> str | None:
        units = self.entries.get("units")
        return units if units in get_args(Units) else None

    @cached_property
    def house(self) -> tuple[str, ...]:
        """Each house rule's text, in the place that gives it its id."""
        return without_trailing_vacancies(
            [self.entries.get(house_key(place), VACANT) for place in range(MOST_PLACES)]
        )

    def guests(self, shown: Sequence[str]) -> list[int]:
        """The places of those of a view's house rules that came in a link, and are not in the campaign."""
        return [place for place, text in enumerate(shown) if text and text not in self.house]

    def view(self, page: str, game: str = "") -> dict[str, list[str]]:
        """A page as it was left: those parameters of its link that are not at their defaults."""
        return parse_view(self.entries.get(view_key(page, game)))

    @property
    def games_with_party(self) -> list[str]:
        return [found[1] for key in sorted(self.entries) if (found := _PARTY_KEY.fullmatch(key))]

    @property
    def scene_ids(self) -> list[str]:
        return [found[1] for key in self.entries if (found := _SCENE_KEY.fullmatch(key))]

    @property
    def view_keys(self) -> list[ViewKey]:
        keys = filter(None, map(ViewKey.parse, self.entries))
        return sorted(keys, key=lambda key: (key.page, key.game, len(key.kind), key.kind))

    def copies(self, page: str, game: str) -> dict[str, str]:
        """The entries that hold other versions of a page's view."""
        keys = (str(key) for key in self.view_keys if key.is_copy and (key.page, key.game) == (page, game))
        return {key: self.entries[key] for key in keys}

    def with_copy(self, page: str, game: str, text: str | None) -> Self:
        """The campaign with one more version of a page's view, unless it has that version."""
        if text is None or text in self.copies(page, game).values():
            return self
        keys = (str(ViewKey(f"copy-{number}" if number > 1 else "copy", page, game)) for number in count(1))
        return self.changed({next(key for key in keys if key not in self.entries): text})

    @property
    def unknown_keys(self) -> list[str]:
        known = _HOUSE_KEY, _VIEW_KEY, _PARTY_KEY, _SCENE_KEY
        return [
            key
            for key in self.entries
            if key not in _SINGLE_KEYS and not any(each.fullmatch(key) for each in known)
        ]
