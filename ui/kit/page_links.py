"""Another page as this visitor would find it: its settings, and a link to it."""

from typing import Any

from markupsafe import Markup

from core.campaign.campaign import Campaign
from core.campaign.house_rules import with_rules
from core.rules.games import GameRule
from core.rules.own_units import own_units
from ui.kit.blocks import markup
from ui.kit.games import FOLLOWS_YOU, PageSettings
from ui.kit.settings import query_string
from ui.kit.storage import storage
from ui.kit.view import Page
from ui.kit.visit import SAVED_VIEW


def settings_of(model: type[Page], visitor: PageSettings, **values: Any) -> Page:
    """A page's settings at their defaults, but for `values` and those that follow the visitor."""
    given = {name: visitor.values[name] for name in FOLLOWS_YOU} | values
    return model(lambda field, control: given.get(field.name, control.default))


def choosing(entry: GameRule[Any]) -> dict[str, str]:
    """The settings that make a rule yours on its topic's page."""
    return {"system": entry.game.id} | ({"variant": entry.rule.id} if entry.key != entry.game.id else {})


class Links:
    """Addresses of other views, which keep the visitor's game and units, and any house rule that came in a link.

    They are relative, so they hold under a sub-path.
    """

    def __init__(self, visitor: PageSettings, campaign: Campaign | None = None) -> None:
        """Without `campaign`, that of the session is used."""
        self._visitor = visitor
        self._guests = (campaign or storage().campaign).guests(visitor.house)

    def link(self, *, saved: bool = True, **parameters: object) -> dict[str, list[str]]:
        """With `saved`, all that the parameters leave out is as the visitor left that page."""
        visitor = self._visitor
        # As in a picker, a game brings its own units, unless the visitor has chosen others.
        keeps_units = "system" not in parameters or own_units(visitor.game) not in (visitor.units, None)
        given = {"system": visitor.system} | ({"units": visitor.units} if keeps_units else {}) | parameters
        link = {
            name.replace("_", "-"): value if isinstance(value, list) else [str(value)]
            for name, value in given.items()
        }
        return with_rules({SAVED_VIEW: ["own"]} | link if saved else link, visitor.house, self._guests)

    def address(self, page: str, *, saved: bool = True, **parameters: Any) -> str:
        return f"./{page}?{query_string(self.link(saved=saved, **parameters))}"

    def to(self, page: str, text: str, /, **parameters: Any) -> Markup:
        return markup('<a href="{}">{}</a>', self.address(page, **parameters), text)
