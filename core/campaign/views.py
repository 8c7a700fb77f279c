"""Saving an edit on a page. Only what the visitor changed is saved, so a link or a second tab overwrites nothing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from core.campaign.campaign import Campaign, CampaignError, format_view, parse_view, view_key
from core.campaign.merging import Link, merge_rows


@dataclass(frozen=True)
class ViewState:
    """A view's parameters, less the game, units and house rules, beside what they are by default."""

    page: str
    game: str  # blank for a page that has one view for all games
    link: Link
    defaults: Link

    def saved_in(self, campaign: Campaign) -> dict[str, list[str]]:
        """The visitor's own value for each parameter."""
        return {name: list(texts) for name, texts in self.defaults.items()} | campaign.view(
            self.page, self.game
        )

    def differences(self, campaign: Campaign) -> set[str]:
        own = self.saved_in(campaign)
        return {name for name, texts in self.link.items() if texts != own.get(name)}

    def without_defaults(self, link: Link) -> Link:
        return {name: texts for name, texts in link.items() if texts != self.defaults.get(name)}


@dataclass(frozen=True)
class ViewEdit:
    """One change on a page. It can be applied again, to a campaign that another tab has changed meanwhile."""

    before: ViewState
    after: ViewState
    edited: Collection[str]  # the parameters that the visitor set; the others only followed
    work: Collection[str]  # those that hold typed work, such as a party
    tables: Mapping[str, int]  # those that merge row by row, with the most rows that each can hold
    foreign: Collection[str]  # those in which the view, as a link gave it, differed from the campaign

    def __call__(self, campaign: Campaign) -> Campaign:
        after = self.after
        saved, own_before = campaign.view(after.page, after.game), self.before.saved_in(campaign)
        for name, texts in after.link.items():
            old, new = list(self.before.link.get(name, ())), list(texts)
            if name in self.edited and old != new:
                mine, saved[name] = saved.get(name), self._merged(name, old, new, saved.get(name))
                if saved[name] != new and name in self.foreign:
                    campaign = self._with_edited_copy(campaign, name, old)
                elif name in self.work and name not in self.tables and mine not in (None, old, new):
                    # Another tab typed here first.
                    own = campaign.entries[view_key(after.page, after.game)]
                    campaign = campaign.with_copy(after.page, after.game, own)
            elif old == own_before.get(name, []) or (name not in saved and name not in self.work):
                saved[name] = new
        # Defaults are left out, so that they follow the game. Parameters of other variants stay, for the way back.
        return campaign.changed(
            {view_key(after.page, after.game): format_view(after.without_defaults(saved))}
        )

    def _with_edited_copy(self, campaign: Campaign, name: str, old: list[str]) -> Campaign:
        """The view as it now stands takes the place of the copy that this edit started from, if there is one."""
        after = self.after
        earlier = (
            key
            for key, text in campaign.copies(after.page, after.game).items()
            if list(parse_view(text).get(name, after.defaults.get(name, ()))) == old
        )
        text = format_view(after.without_defaults(after.link))
        if key := next(earlier, None):
            return campaign.changed({key: text})
        return campaign.with_copy(after.page, after.game, text)

    def _merged(self, name: str, old: list[str], new: list[str], mine: list[str] | None) -> list[str]:
        if mine is None or mine == old:
            return new
        if name in self.tables:
            rows = merge_rows(old, new, mine, adopt=name not in self.foreign)
            if len(rows) > self.tables[name]:
                raise CampaignError(
                    f"Your own table already has {self.tables[name]} rows, which is the limit. Remove one to make room."
                )
            return rows
        return mine if name in self.work and name in self.foreign else new
