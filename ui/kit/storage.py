"""The session's copy of the campaign, kept in step with the browser's storage by assets/storage.js.

The browser's copy is the real one. Each run first sends it the entries that have changed. If it finds that storage is
not as we think, because this session is new or another tab wrote to it, it writes nothing and reports what is there.
The edits that it had not yet applied are then made again, on that.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Literal, TypedDict

import streamlit as st

from core.campaign.campaign import Campaign, CampaignError
from core.campaign.characters import Character
from core.campaign.party import parse_party

Edit = Callable[[Campaign], Campaign]
Problem = Literal["", "blocked", "full"]

# Past either of these, the browser is asked for a report, which lets us stop resending what it has.
_MANY_EDITS = 50
_MANY_CHARACTERS = 4_000


class Report(TypedDict):
    session: str
    id: int
    applied: int
    entries: dict[str, str]
    problem: Problem


class Writes(TypedDict):
    session: str
    report: int
    edit: int
    writes: dict[str, str | None]
    wantsReport: bool


@dataclass
class Storage:
    campaign: Campaign = field(default_factory=Campaign)
    problem: Problem = ""
    # What the browser holds, if we cannot read it, and why. Nothing is written over it.
    unreadable: tuple[dict[str, str], str] | None = None
    # Those that a party has had in this session. An address that Back returns to may still carry them.
    former_characters: set[Character] = field(default_factory=set)
    _session: str = field(default_factory=lambda: token_hex(8))
    _report: int = 0
    _edit: int = 0
    _pending: dict[int, Edit] = field(default_factory=dict)
    _writes: dict[str, str | None] = field(default_factory=dict)

    @property
    def has_reported(self) -> bool:
        """A browser with nothing stored does not report unless it is asked to."""
        return self._report > 0

    def apply(self, edit: Edit) -> None:
        """Raises CampaignError, and changes nothing, if the result is past a limit."""
        edited = edit(self.campaign).within_limits()
        if not (changes := self.campaign.changes_to(edited)):
            return
        for key in changes:
            if key.startswith("party/"):
                self.former_characters.update(parse_party(self.campaign.entries.get(key)))
        self.campaign, self._edit = edited, self._edit + 1
        self._writes |= changes
        self._pending[self._edit] = edit
        if len(self._pending) > 2 * _MANY_EDITS:  # no report is coming
            writes = dict(self._writes)
            self._pending = {self._edit: lambda campaign: campaign.changed(writes)}

    def forget(self) -> None:
        """Remove every entry, those that we cannot read too."""
        unread = self.unreadable[0] if self.unreadable else {}
        self._edit += 1
        self._writes = dict.fromkeys([*unread, *self._writes, *self.campaign.entries])
        self._pending = {self._edit: lambda _: Campaign()}
        self.campaign, self.unreadable = Campaign(), None

    def receive(self, report: Report) -> None:
        if report["session"] != self._session:
            return
        self._report, self.problem = report["id"], report["problem"]
        if self.problem == "blocked":
            return
        try:
            self.campaign, self.unreadable = Campaign.read(report["entries"]), None
        except CampaignError as error:
            self.unreadable = report["entries"], str(error)
            return
        unapplied = [edit for number, edit in self._pending.items() if number > report["applied"]]
        self._pending, self._writes = {}, {}
        for edit in unapplied:
            # The view still shows an edit that no longer fits, and its next one says so.
            with suppress(CampaignError):
                self.apply(edit)

    def message(self, *, wants_report: bool = False) -> Writes:
        writes = {} if self.unreadable or self.problem == "blocked" else self._writes
        is_long = (
            len(self._pending) > _MANY_EDITS
            or sum(map(len, filter(None, writes.values()))) > _MANY_CHARACTERS
        )
        return {
            "session": self._session,
            "report": self._report,
            "edit": self._edit,
            "writes": writes,
            "wantsReport": wants_report or (bool(writes) and is_long and not self.problem),
        }


def storage() -> Storage:
    if "storage" not in st.session_state:
        st.session_state["storage"] = Storage()
    held: Storage = st.session_state["storage"]
    return held
