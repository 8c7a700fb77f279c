"""What each further point buys under a rule."""

from core.grades import Description
from core.pointbuy.odds import odds_of
from core.pointbuy.price_analysis import Return, returns
from core.rules.games import GameRule
from core.rules.pointbuy import PointBuyRule

# Each completes "Each point buys…".
RETURN_WORDS: dict[Return, str] = {
    "increasing": "more than the last",
    "decreasing": "less than the last",
    "equal": "the same",
    "inconsistent": "an uneven amount",
}


def describe(entry: GameRule[PointBuyRule]) -> Description:
    """What each point buys on a usual task. The odds come from the game's skill roll."""
    usual, _ = returns(entry.rule, odds_of(entry))
    if usual is None:
        return Description("unknown", len(RETURN_WORDS))
    return Description(RETURN_WORDS[usual], list(RETURN_WORDS).index(usual))
