"""The settings of a page that knows the party: its characters, and whom the view is about."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from core.campaign.campaign import Campaign
from core.campaign.characters import CHARACTER_PREFIX, MOST_MEMBERS, Character, Party, by_name
from core.campaign.party import merge_party, party_for, party_game, save_party
from core.rules.base import Trait, default_values
from core.rules.games import Game
from ui.kit.choices import Choice
from ui.kit.games import PageSettings
from ui.kit.settings import Control, LinkReader, Pairs, Setting, as_link
from ui.kit.text import quoted
from ui.kit.traits import Traits

AVERAGE, EVERYONE = "average", "party"
_AVERAGE_PERSON = "An average person"
PARTY_TAB = "party"  # a tab with this id shows the whole party, whoever is chosen
# A link may show its own characters beside all of the visitor's.
_MOST_IN_VIEW = 2 * MOST_MEMBERS


@dataclass(frozen=True)
class Characters(Control[Party]):
    """One link parameter each: `pc=Brom:hp=33:strength=16`."""

    is_saved_with_view = False

    default: Party = ()

    def read(self, name: str, link: LinkReader) -> Party:
        party = link.each(name, Character.parse) or ()
        if len(party) > _MOST_IN_VIEW:
            why = f"a link holds {_MOST_IN_VIEW} characters, and this is one too many"
            link.refuse(name, party[_MOST_IN_VIEW].text, why)
        return party[:_MOST_IN_VIEW]

    @property
    def most_rows(self) -> int:
        return _MOST_IN_VIEW

    def write(self, name: str, value: Party) -> Pairs:
        return [(name, character.text) for character in value]


@dataclass(frozen=True)
class Who(Choice[str]):
    game: str = ""

    def parse(self, text: str) -> str:
        """A name alone will do, in a link that is typed."""
        is_bare_name = text not in self.options and CHARACTER_PREFIX + text in self.options
        return CHARACTER_PREFIX + text if is_bare_name else super().parse(text)

    def inherit(self, before: Self, value: str) -> str:
        if value == before.default:
            return self.default
        if value in self.options:
            return value
        old, new = list(before.options), list(self.options)
        is_renamed = before.game == self.game and len(old) == len(new)
        return new[old.index(value)] if is_renamed else self.default


def who_choice(party: Party, game: str) -> Who:
    options = {AVERAGE: _AVERAGE_PERSON, EVERYONE: "The whole party"}
    options |= {CHARACTER_PREFIX + name: name for name in by_name(party)}
    return Who("Who?", options, EVERYONE if party else AVERAGE, game=game)


class PartySettings(PageSettings):
    """For a page that has the party. It holds all of it, and its link carries those that the view uses."""

    pc = Setting(Characters())

    @cached_property
    def characters(self) -> dict[str, Character]:
        return by_name(self.pc)

    @property
    def shows_whole_party(self) -> bool:
        return True

    @property
    def characters_in_view(self) -> Party:
        return self.pc

    def party_game(self, campaign: Campaign) -> Game:
        return party_game(campaign, self.game, self.games)

    def own_party(self, campaign: Campaign) -> Party:
        return party_for(campaign, self.game, self.games)

    def from_campaign(self, campaign: Campaign) -> dict[str, Any]:
        return {"pc": self.own_party(campaign)}

    def guests(self, campaign: Campaign) -> Party:
        """The characters that came in a link, and are not in the campaign."""
        own = self.own_party(campaign)
        return tuple(character for character in self.pc if character not in own)

    def party_edit(self, edited: Party, known: Campaign) -> Callable[[Campaign], Campaign]:
        """What a change to this view's characters does to a campaign."""
        shown, guests, game, games = self.pc, self.guests(known), self.game, self.games

        def edit(campaign: Campaign) -> Campaign:
            mine = party_for(campaign, game, games)
            merged = merge_party(shown, edited, mine, guests)
            return campaign if merged == mine else save_party(campaign, game.id, mine, merged)

        return edit

    def with_party(self, party: Party, new_names: Mapping[str, str] | None = None) -> Self:
        """The same view, with other characters to choose from."""
        return self.changed(pc=party)

    def to_link(self) -> dict[str, list[str]]:
        parameter = self.parameter("pc")
        link = {name: texts for name, texts in super().to_link().items() if name != parameter}
        return link | as_link(self.controls["pc"].write(parameter, self.characters_in_view))


class WhoSettings(PartySettings):
    """For a topic's page, which is about an average person, one character or the whole party."""

    # The settings that `traits_for` makes.
    trait_settings: ClassVar[tuple[str, ...]] = ("traits",)
    # Whom the traits' defaults describe.
    usual_person: ClassVar[str] = _AVERAGE_PERSON

    who = Setting(lambda s: who_choice(s.pc, s.system))

    @property
    def is_party(self) -> bool:
        return self.who == EVERYONE and bool(self.pc)

    @cached_property
    def character_name(self) -> str:
        """Whose numbers the traits hold: for the whole party, its first member's. Blank for anybody else."""
        if self.is_party:
            return next(iter(self.characters))
        return self.who.removeprefix(CHARACTER_PREFIX) if self.who.startswith(CHARACTER_PREFIX) else ""

    @property
    def is_average(self) -> bool:
        return not self.character_name and not self.changed_traits

    @property
    def subject(self) -> str:
        """Whom the traits describe, for a sentence."""
        return self.character_name or ("an average person" if self.is_average else "your character")

    @property
    def shows_whole_party(self) -> bool:
        return self.who == EVERYONE or self.values.get("tab") == PARTY_TAB

    @property
    def characters_in_view(self) -> Party:
        if self.shows_whole_party:
            return self.pc
        name = self.character_name
        return (replace(self.characters[name], name=name),) if name else ()

    def traits_for(self, traits: Mapping[str, Trait], *, sliders: tuple[str, ...] = ()) -> Traits:
        """The control for a rule's traits, which starts on the chosen character's."""
        name = self.character_name
        given = self.characters[name].values(traits) if name else {}
        return Traits(traits, sliders=sliders, given=given, owner=name, fixed=self.is_party)

    @cached_property
    def rule_traits(self) -> dict[str, Trait]:
        return {
            name: trait for each in self.trait_settings for name, trait in self._control(each).traits.items()
        }

    @property
    def trait_values(self) -> dict[str, int]:
        return {name: held for each in self.trait_settings for name, held in self.values[each].items()}

    @cached_property
    def changed_traits(self) -> dict[str, int]:
        """The character's traits that this view has changed, from their sheet or else from the average."""
        usual = {
            name: held for each in self.trait_settings for name, held in self._control(each).default.items()
        }
        return {
            name: held
            for name, held in self.trait_values.items()
            if self.rule_traits[name].of == "character" and held != usual.get(name)
        }

    @cached_property
    def members(self) -> dict[str, dict[str, int]]:
        """Each character's values for the rule's traits, in this view's situation."""
        traits, values = self.rule_traits, self.trait_values
        situation = {name: held for name, held in values.items() if traits[name].of == "situation"}
        usual = default_values(traits) | situation
        return {
            name: values if name == self.character_name else usual | character.values(traits)
            for name, character in self.characters.items()
        }

    @property
    def character_faults(self) -> list[str]:
        traits = self.rule_traits
        return [
            f"For {quoted(name)}, {traits[key].label} must be from {traits[key].min} to {traits[key].max} under this "
            f"rule, so {held} counts as blank."
            for name, character in by_name(self.characters_in_view).items()
            for key, held in character.out_of_range(traits).items()
        ]

    def with_party(self, party: Party, new_names: Mapping[str, str] | None = None) -> Self:
        """`who` stays, where it would otherwise follow its default."""
        new_name = (new_names or {}).get(self.who.removeprefix(CHARACTER_PREFIX))
        who = CHARACTER_PREFIX + new_name if new_name and self.who.startswith(CHARACTER_PREFIX) else self.who
        return self.changed(pc=party, who=who if who in who_choice(party, self.system).options else AVERAGE)

    def control_to_draw(self, name: str) -> Control[Any]:
        control = self.controls[name]
        if not isinstance(control, Who):
            return control
        label = "Somebody else" if self.changed_traits and not self.character_name else self.usual_person
        return replace(control, options={**control.options, AVERAGE: label})

    def to_link(self) -> dict[str, list[str]]:
        link = super().to_link()
        if self.who == AVERAGE and not self.characters_in_view:
            del link[self.parameter("who")]
        return link

    def _control(self, name: str) -> Traits:
        control = self.controls[name]
        assert isinstance(control, Traits)
        return control
