"""Believable legal deals from a seeded generator, for the demo club and for property tests."""

from collections.abc import Sequence
from random import Random

from preferans.rules import choices
from preferans.rules.deals import LEVELS, TRICKS, AllPass, Concession, Contract, Deal, Misere
from preferans.rules.replay import Game

_LEVEL_WEIGHTS = (56, 28, 11, 4, 1)
_DEFENCE_WEIGHTS = {"lone": 28, "both": 22, "passed": 8, "half": 5, "returned": 2, "dealer": 2, "checked": 1}


def play_on(random: Random, game: Game, most_deals: int) -> Game:
    """The game when its pool closes, or when it has that many deals. Seat 0 dealt first."""
    while not game.is_over and len(game.steps) < most_deals:
        game = game.after(random_deal(random, game, len(game.steps) % len(game.sheet.seats)))
    return game


def random_deal(random: Random, game: Game, dealer: int) -> Deal:
    count = len(game.sheet.seats)
    declarer = random.choice(choices.declarers(count, dealer))
    level = max(game.lowest_exit, random.choices(LEVELS, _LEVEL_WEIGHTS)[0])
    luck = random.random()
    if luck < 0.24:
        return _allpass(random, game, dealer)
    if luck < 0.28:
        return Misere(declarer, random.choices((0, 1, 2, 4), (14, 4, 1, 1))[0], dealer=dealer)
    if luck < 0.30:
        return Concession(declarer, level, dealer=dealer)
    defences = choices.defences(game.convention, count, dealer, declarer, level)
    (defence,) = random.choices(defences, [_DEFENCE_WEIGHTS[defence.kind] for defence in defences])
    tricks = None
    if defence.is_played:
        taken = min(TRICKS, level + random.choices((-2, -1, 0, 1, 2), (4, 14, 60, 18, 4))[0])
        takers = [declarer] * taken + random.choices(defence.trick_seats[1:], k=TRICKS - taken)
        tricks = _counted(takers, count)
    talon = random.choices(range(4), (70, 24, 4, 2))[0] if game.convention.talon_bonus else 0
    return Contract(declarer, level, defence.calls, tricks, talon, dealer=dealer)


def _allpass(random: Random, game: Game, dealer: int) -> AllPass:
    count = len(game.sheet.seats)
    # With two players the third hand is the dummy, whose seat is not counted.
    hands = choices.declarers(max(count, 3), dealer)
    takers = random.choices(hands, [random.uniform(0.2, 1) for _hand in hands], k=TRICKS)
    if dealer not in hands and dealer in choices.allpass_seats(game.convention, count, dealer):
        talon = random.choices(range(3), (70, 25, 5))[0]
        takers[:talon] = [dealer] * talon
    return AllPass(_counted(takers, count), dealer=dealer)


def _counted(takers: Sequence[int], count: int) -> tuple[int, ...]:
    return tuple(takers.count(seat) for seat in range(count))
