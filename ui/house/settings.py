"""What the House rules page can be set to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from core.house import files
from core.house.faults import RuleError
from core.house.games import fault_in, house_games, place_of_game, untried_game
from core.house.offers import Offer
from core.house.topics import TOPICS
from core.packing import pack, unpack
from core.rules.games import LONGEST_NAME, GameRule, topic_entries
from ui.kit.choices import Choice, Text
from ui.kit.editor import Editor, FitSettings
from ui.kit.settings import Control, LinkReader, Pairs, Setting, Settings
from ui.topics import TOPICS as LISTED_TOPICS

# Only the topics that can fit a rule have one.
EDITORS = {id: editor for id in TOPICS if (editor := LISTED_TOPICS[id].load().editor)}
TOPIC_NAMES = {id: LISTED_TOPICS[id].title for id in TOPICS}
PICKS = {1: ("closest",), 2: ("simplest", "closest"), 3: ("simplest", "between", "closest")}


@dataclass(frozen=True)
class Drafts(Control[Mapping[str, str]]):
    """Each topic's draft, which need not work. The parameter repeats, as `falling:<packed text>`."""

    default: Mapping[str, str] = field(default_factory=dict)

    def read(self, name: str, link: LinkReader) -> Mapping[str, str]:
        return dict(link.each(name, _parse_draft) or ())

    def write(self, name: str, value: Mapping[str, str]) -> Pairs:
        return [(name, f"{topic}:{pack(text)}") for topic, text in value.items() if text] or [(name, "")]


def _parse_draft(text: str) -> tuple[str, str]:
    topic, _, packed = text.partition(":")
    if topic not in TOPICS:
        raise ValueError(f"it must begin with one of {', '.join(TOPICS)}, and a colon")
    return topic, unpack(packed)


@dataclass(frozen=True)
class Finished:
    """A draft as a whole file, or else why it cannot be made one."""

    name: str
    text: str
    fault: RuleError | None


def rule_adjective(topic: str) -> str:
    """A topic's title as it stands before "rule".

    >>> rule_adjective("skills"), rule_adjective("pointbuy")
    ('skill', 'point-buy')
    """
    return LISTED_TOPICS[topic].title.lower().replace(" ", "-").removesuffix("s")


# The page holds every topic's settings, so that they survive a change of topic.
_TopicSettings: type[Settings] = type(
    "_TopicSettings",
    (Settings,),
    {name: setting for editor in EDITORS.values() for name, setting in editor.settings.items()},
)


def _kinds(settings: "HouseSettings") -> Choice[str]:
    kinds = EDITORS[settings.topic].kinds if settings.topic in EDITORS else {"own": ""}
    return Choice("Kind of rule", kinds, next(iter(kinds)), style="buttons")


class HouseSettings(FitSettings):
    saved_per_game = False
    shares_every_house_rule = True
    can_be_scene = False

    topic = Setting(Choice[str]("Rule to fix", TOPIC_NAMES, TOPICS[0]))
    # The topic goes first, since it decides which games are on offer.
    fields: ClassVar[dict[str, Setting[Any]]] = {"topic": topic} | FitSettings.fields | _TopicSettings.fields
    tab: Setting[str]
    kind = Setting(_kinds)
    pick = Setting(Choice("Rule", dict.fromkeys(PICKS[3], ""), "closest"))
    name = Setting(Text("Name", longest=LONGEST_NAME))
    draft = Setting(Drafts(), work="draft")

    tab_settings: ClassVar = {"fit": ["dice", "most", "twists", "kind", "pick"], "edit": ["draft"]}

    @property
    def unused(self) -> set[str]:
        own = EDITORS[self.topic].settings if self.topic in EDITORS else {}
        return super().unused | (_TopicSettings.fields.keys() - own.keys())

    @property
    def editor(self) -> Editor:
        return EDITORS[self.topic]

    @cached_property
    def offers(self) -> dict[str, Offer]:
        """The fitted rules by their ids, from the simplest to the closest. None without dice to roll."""
        found = self.editor.offers(self)
        return dict(zip(PICKS.get(len(found), ()), found, strict=True))

    @property
    def picked(self) -> str:
        return self.pick if self.pick in self.offers else "closest"

    @property
    def starting_draft(self) -> str:
        """Your game's rule, or next to nothing if it has none."""
        if self.original is None:
            return files.blank_draft(self.topic, self.units == "imperial")
        if (place := place_of_game(self.house, self.system)) is not None:
            return files.reopened(self.house[place], self.topic)
        return files.draft_of(self.original)

    @cached_property
    def edited(self) -> str:
        return self.draft.get(self.topic) or self.starting_draft

    @cached_property
    def shown(self) -> str:
        """The draft in the chart: the picked fit, or the one being edited. Blank if there is no fit."""
        if self.tab == "edit":
            return self.edited
        return self.offers[self.picked].draft if self.offers else ""

    @cached_property
    def finished(self) -> Finished:
        name = self.name.strip() or files.own_name(self.shown) or f"Our {rule_adjective(self.topic)} rule"
        taken = [self.game.colour, *(game.colour for game in house_games(self.house) if game.name != name)]
        place = files.place_of(self.house, name)
        try:
            whole = files.with_needed_rules(self.shown, "" if place is None else self.house[place], self.game)
            return Finished(name, files.finish(whole, name, taken), None)
        except RuleError as fault:
            return Finished(name, self.shown, fault)

    @cached_property
    def own(self) -> GameRule[Any] | None:
        """The rule being made, if it can be read. It counts as one more house rule, after those that are kept."""
        game = None if self.finished.fault else untried_game(self.finished.text, len(self.house) + 1)
        return topic_entries([game], self.topic).get(game.id) if game else None

    @property
    def fault(self) -> RuleError | None:
        """Why the draft cannot be kept. This is slow, since it tries the rule, so the page asks for it last."""
        # A fitted rule is our own work, so its trial can wait until it is kept.
        if self.finished.fault or (self.tab == "fit" and self.offers):
            return self.finished.fault
        return fault_in(self.finished.text, new=True)
