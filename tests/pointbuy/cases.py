"""Requests for the tests: typed as links write them, or drawn at random."""

import random

from core.pointbuy.odds import odds_of
from core.pointbuy.request import Request
from core.pointbuy.wishes import Wish, read_rows, split_row
from core.rules.games import entries, printed_games
from core.rules.pointbuy import PointBuyRule
from tests.pointbuy.books import BOOKS

GAMES = entries(printed_games(), PointBuyRule)
CHANCES = {game: odds_of(entry) for game, entry in GAMES.items()}


def rule_of(game):
    return GAMES[game].rule


def ask(game, *rows, goal="cheapest", budget=None, rule=None, **options):
    rule = rule or rule_of(game)
    wishes, faults = read_rows([split_row(row) for row in rows], rule)
    assert not faults
    return Request(rule, CHANCES[game], wishes, goal, **{"floor": rule.floor, "own_budget": budget} | options)


def random_request(game, seed, *, skills, attributes, goal):
    draw, printed = random.Random(f"{game} {seed}"), rule_of(game)
    used = draw.sample(printed.attributes, min(attributes, len(printed.attributes)))
    wishes = []
    for number in range(skills):
        attribute = draw.choice(used)
        target = {}
        if goal == "cheapest" or draw.random() < 0.8 / skills**0.5:
            highest = BOOKS[game].top * printed.adds_attribute + (-3 if BOOKS[game].top == 20 else 3)
            if skills > 5:
                highest -= 1
            level = {"level": draw.randint(max(1, highest - 7), highest)}
            target = draw.choice([level, {"chance": draw.choice([0.3, 0.5, 0.65, 0.75])}])
        kind = draw.choice(printed.kinds(attribute))
        wishes.append(Wish(str(number), attribute.id, kind, importance=draw.randint(1, 5), **target))
    budget = round(printed.budget * draw.uniform(0.2, 1.1) * (1 if skills < 5 else 2))
    floor = printed.floor + draw.choice([-1, 0, 0, 1]) * (printed.floor > 1)
    return Request(printed, CHANCES[game], tuple(wishes), goal, floor, own_budget=budget)
