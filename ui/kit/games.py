"""The settings that follow a visitor from page to page: units, house rules and their game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, ClassVar

from core.campaign.campaign import Campaign
from core.house.games import MOST_IN_A_LINK, house_games
from core.rules.base import Rule
from core.rules.games import AnyRule, Game, GameRule, entries, printed_games
from core.rules.own_units import own_units
from core.units import Units
from ui.kit.choices import Choice, Choices
from ui.kit.house_setting import HouseRules
from ui.kit.settings import Pairs, Setting, Settings
from ui.kit.text import capital

DEFAULT_GAME = "dnd-5e"
FOLLOWS_YOU = ("system", "units", "house")
_LATEST_HOUSE_RULES = 3  # on a new chart, for a visitor who has more than a link can hold


@cache
def _printed_names() -> dict[str, str]:
    return {game.id: game.name for game in printed_games()}


@dataclass(frozen=True)
class GameChoice(Choice[str]):
    """Any game can be yours, but the list offers only those with a rule for this page."""

    with_rule: frozenset[str] = frozenset()

    def short_label(self, option: str) -> str:
        """Without the other names that the list finds it by."""
        return _printed_names().get(option, "")

    def offered(self, value: str) -> Mapping[str, str]:
        return {id: name for id, name in self.options.items() if id in self.with_rule or id == value}


@dataclass(frozen=True)
class Variant(Choice[str]):
    game: str = ""  # so that a new game starts on its own first variant

    def write(self, name: str, value: str) -> Pairs:
        return super().write(name, value) if len(self.options) > 1 else []

    def inherit(self, before: "Variant", value: str) -> str:
        return value if before.game == self.game and value in self.options else self.default


@dataclass(frozen=True)
class UnitsChoice(Choice[Units]):
    """It starts on the game's own units, and follows a change of game while it is on them."""

    own: Units | None = None

    def inherit(self, before: "UnitsChoice", value: Units) -> Units:
        return self.own if self.own and before.own in (value, None) else value


def _units_choice(own: Units | None) -> UnitsChoice:
    options: dict[Units, str] = {"metric": "m, kg", "imperial": "ft, lb"}
    return UnitsChoice("Units", options, own or "metric", own=own, style="buttons")


class PageSettings(Settings):
    """What every page's settings start from. A topic's page redeclares `system` with `your_game`."""

    # Whether the campaign keeps this page apart for each game, and whether its link carries unused house rules too.
    saved_per_game: ClassVar[bool] = True
    shares_every_house_rule: ClassVar[bool] = False
    can_be_scene: ClassVar[bool] = True  # its answer has “Save scene” beside it

    house = Setting(HouseRules())
    system: Setting[str] = Setting(lambda s: game_choice(s.games, (game for game in s.games if game.topics)))
    units: Setting[Units] = Setting(lambda s: _units_choice(own_units(s.game)))

    @cached_property
    def games(self) -> tuple[Game, ...]:
        return house_games(self.house) + printed_games()

    @cached_property
    def game(self) -> Game:
        return next(game for game in self.games if game.id == self.system)

    @property
    def rulings(self) -> object:
        """What your game's rule makes of the measures. A converted one is rounded only as far as keeps this equal."""
        return self

    def from_campaign(self, campaign: Campaign) -> dict[str, Any]:
        """The values of those settings that a campaign keeps apart from this page's view."""
        return {}

    def yours(self, kind: type[AnyRule]) -> GameRule[AnyRule] | None:
        """Your game's rule for a topic, or the variant or house rule that the page has in its place."""
        variant = self.values.get("variant", "")
        near = entries([self.game, *(game for game in house_games(self.house) if game.id == variant)], kind)
        return near.get(f"{self.system}:{variant}") or near.get(variant) or near.get(self.system)

    def others(self, kind: type[AnyRule]) -> list[GameRule[AnyRule]]:
        """The rules under `compare`, less your own."""
        every, yours = entries(self.games, kind), self.yours(kind)
        return [every[key] for key in self.values["compare"] if every[key] != yours]

    def on_chart(self, kind: type[AnyRule]) -> list[GameRule[AnyRule]]:
        """Your rule, if your game has one, and then the others."""
        return [entry for entry in (self.yours(kind), *self.others(kind)) if entry]

    def in_tables(self, kind: type[AnyRule]) -> list[GameRule[AnyRule]]:
        """Each game's first rule, and any other that is on the chart. With `readings` on, every rule."""
        charted, every = self.on_chart(kind), entries(self.games, kind).values()
        if self.values.get("readings"):
            return list(every)
        return [entry for entry in every if entry.key == entry.game.id or entry in charted]


def in_picker_order(games: Iterable[Game]) -> list[Game]:
    """House rules, then the popular games, then the rest."""
    return sorted(games, key=lambda game: not game.popular)


def game_choice(games: Iterable[Game], with_rule: Iterable[Game]) -> GameChoice:
    names = {game.id: game.long_name or game.name for game in in_picker_order(games)}
    return GameChoice("Your game", names, DEFAULT_GAME, with_rule=frozenset(game.id for game in with_rule))


def your_game(kind: type[Rule]) -> Setting[str]:
    """The `system` setting of a topic's page."""
    return Setting(lambda s: game_choice(s.games, (game for game in s.games if getattr(game, kind.topic))))


def variant_choice(settings: PageSettings, topic: str, label: str = "Rule variant") -> Variant:
    """Your game's readings of its rule, and the house rules that can stand in for it."""
    game = settings.game
    names = {rule.id: capital(rule.name) or "As printed" for rule in getattr(game, topic)}
    stand_ins = {
        own.id: f"House rule: {own.name}"
        for own in house_games(settings.house)
        if own.id != game.id and getattr(own, topic)
    }
    options = (names or {"standard": f"No rule in {game.name}"}) | stand_ins
    return Variant(label, options, next(iter(options)), game=game.id)


def your_variant(kind: type[Rule]) -> Setting[str]:
    return Setting(lambda s: variant_choice(s, kind.topic))


def compared_games(kind: type[Rule], *default: str) -> Setting[tuple[str, ...]]:
    """The `compare` setting. It starts on `default` and the visitor's house rules."""

    def control(settings: PageSettings) -> Choices:
        rules = entries(in_picker_order(settings.games), kind)
        names = {
            key: entry.name.replace(entry.game.name, entry.game.long_name or entry.game.name, 1)
            for key, entry in rules.items()
        }
        house = [game.id for game in house_games(settings.house) if game.id in names]
        if len(house) > MOST_IN_A_LINK:
            house = house[-_LATEST_HOUSE_RULES:]
        return Choices("Compare with", names, (*house, *default))

    return Setting(control)
