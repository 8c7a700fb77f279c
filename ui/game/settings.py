"""What a game's own page can be set to."""

from core.rules.games import Game
from ui.kit.games import GameChoice, PageSettings, game_choice
from ui.kit.settings import Setting

_NO_GAME = "none"


def _second_game(settings: PageSettings) -> GameChoice:
    games = game_choice(settings.games, (game for game in settings.games if game.topics))
    options = {_NO_GAME: "Nothing", **games.options}
    return GameChoice("Compare with", options, _NO_GAME, with_rule=games.with_rule | {_NO_GAME})


class GameSettings(PageSettings):
    saved_per_game = False

    compare = Setting(_second_game)

    @property
    def shown_games(self) -> list[Game]:
        """Yours, and any second one. The second takes another colour if they share one."""
        other = next((game for game in self.games if game.id == self.compare != self.system), None)
        if other and other.colour == self.game.colour:
            other = other.model_copy(update={"colour": "orange" if other.colour == "blue" else "blue"})
        return [self.game, other] if other else [self.game]
