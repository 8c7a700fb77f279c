"""What the GM screen can be set to."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from core.campaign.campaign import Campaign, parse_view, view_key
from core.campaign.characters import Party
from core.house.games import house_games
from core.rules.games import RULE_TYPES, GameRule, topic_entries
from ui.kit.choices import Choice, Choices
from ui.kit.party import PartySettings, WhoSettings
from ui.kit.saved_views import reopened
from ui.kit.settings import Control, LinkReader, Pairs, Setting
from ui.kit.traits import Traits
from ui.topics import TOPICS

# The panels that show a rule, by topic.
RULE_PANELS = {id: panel for id, topic in TOPICS.items() if (panel := topic.load().panel)}
PANEL_TITLES = {topic: panel.title for topic, panel in RULE_PANELS.items()} | {"d6": "Dice from d6s"}
OWN = "own"


@dataclass(frozen=True)
class PanelRule(Choice[str]):
    """The rule on a panel: your game's own, another reading of it, a house rule or another game's."""

    game: str = ""

    def offered(self, value: str) -> Mapping[str, str]:
        return {key: name for key, name in self.options.items() if key != self.game or key == value}

    def inherit(self, before: Self, value: str) -> str:
        if value == before.default or value not in self.options:  # a house rule may have come or gone
            return self.default
        return OWN if value.partition(":")[0] == before.game else value


def _rule(topic: str) -> Setting[str]:
    def control(settings: "ScreenSettings") -> PanelRule:
        game, every = settings.game, topic_entries(settings.games, topic)
        house = [own.id for own in house_games(settings.house) if own.id in every]
        yours = {key: entry.name for key, entry in every.items() if entry.game is game}
        options = {OWN: game.name if yours else f"No rule in {game.name}"} | yours
        options |= {key: entry.name for key, entry in every.items()}
        # Whoever has written a house rule wants it at the table.
        default = house[-1] if house and game.id not in house else OWN
        if (page := settings.topic_page(topic)) and (chosen := page.yours(RULE_TYPES[topic])):
            default = default if chosen.key == game.id else chosen.key
        return PanelRule(f"Rule for {PANEL_TITLES[topic].lower()}", options, default, game=game.id)

    return Setting(control)


def _character(topic: str) -> Setting[dict[str, int]]:
    def control(settings: "ScreenSettings") -> Traits:
        panel, entry = RULE_PANELS[topic], settings.entry(topic)
        traits = panel.traits(settings, entry) if entry else {}
        page = settings.topic_page(topic)
        is_chosen = page and not page.is_party and page.yours(RULE_TYPES[topic]) == entry
        given = page.trait_values if page and is_chosen else {}
        return Traits(
            {f"{panel.character}_{name}": trait for name, trait in traits.items()},
            given={f"{panel.character}_{name}": held for name, held in given.items() if name in traits},
        )

    return Setting(control)


@dataclass(frozen=True)
class TopicViews(Control[tuple[str, ...]]):
    """The topics' pages as they were left, each as `topic?query`. They give defaults, so no link needs them."""

    is_saved_with_view = False

    default: tuple[str, ...] = ()

    def read(self, name: str, link: LinkReader) -> tuple[str, ...]:
        return link.each(name, str) or ()

    def write(self, name: str, value: tuple[str, ...]) -> Pairs:
        return []

    def save(self, name: str, value: tuple[str, ...]) -> Pairs:
        return [(name, text) for text in value]


@lru_cache(maxsize=32)
def _topic_page(
    topic: str, query: str, system: str, party: Party, house: tuple[str, ...]
) -> WhoSettings | None:
    link = parse_view(query) | {"system": [system], "pc": [character.text for character in party]}
    page = reopened(TOPICS[topic].load().settings, link, house)
    return page if isinstance(page, WhoSettings) else None


class ScreenSettings(PartySettings):
    """Each topic's panel has two more settings, added below: its rule and its character."""

    panel = Setting(
        Choices(
            "Tables on the screen",
            PANEL_TITLES,
            tuple(topic for topic, panel in RULE_PANELS.items() if panel.starts_on),
        )
    )
    topic_views = Setting(TopicViews())

    def from_campaign(self, campaign: Campaign) -> dict[str, Any]:
        keys = {topic: view_key(TOPICS[topic].address, self.system) for topic in RULE_PANELS}
        views = tuple(
            f"{topic}?{campaign.entries[key]}" for topic, key in keys.items() if key in campaign.entries
        )
        return super().from_campaign(campaign) | {"topic_views": views}

    def topic_page(self, topic: str) -> WhoSettings | None:
        """A topic's page as the visitor left it, if they have changed it."""
        queries = (text.partition("?")[2] for text in self.topic_views if text.startswith(f"{topic}?"))
        query = next(queries, None)
        return None if query is None else _topic_page(topic, query, self.system, self.pc, self.house)

    def entry(self, topic: str) -> GameRule[Any] | None:
        """The rule on a topic's panel."""
        key = self.values[topic]
        return topic_entries(self.games, topic).get(self.system if key == OWN else key)

    def character(self, topic: str) -> dict[str, int]:
        """A panel's character, under the rule's own names."""
        prefix = RULE_PANELS[topic].character
        return {name.removeprefix(f"{prefix}_"): value for name, value in self.values[prefix].items()}

    @property
    def topics(self) -> list[str]:
        """The chosen panels that show a rule."""
        return [topic for topic in RULE_PANELS if topic in self.panel]


def _add_setting(name: str, setting: Setting[Any]) -> None:
    if name in ScreenSettings.fields:
        raise ValueError(f"The GM screen already has a setting named {name!r}.")
    setting.__set_name__(ScreenSettings, name)
    ScreenSettings.fields[name] = setting


for _topic in RULE_PANELS:
    _add_setting(_topic, _rule(_topic))
for _topic, _panel in RULE_PANELS.items():
    _add_setting(_panel.character, _character(_topic))
