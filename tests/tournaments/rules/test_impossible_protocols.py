from dataclasses import replace
from decimal import Decimal

import pytest

from tests.tournaments.factories import ROLES
from tournaments.rules.protocol import Protocol, Role, SeatFacts, Winner

GOOD = Protocol(tuple(SeatFacts(n, n, Role(role)) for n, role in enumerate(ROLES, 1)), Winner.BLACK)


def with_seat(position, game=GOOD, **changes):
    return replace(
        game, seats=tuple(s._replace(**changes) if s.number == position else s for s in game.seats)
    )


@pytest.mark.parametrize(
    ("protocol", "problems"),
    [
        (GOOD, []),
        (with_seat(1, role=Role.DON), [("role", None)]),
        (with_seat(2, role=None), [("role", 2)]),
        (with_seat(4, player=1), [("player", 4)]),
        (with_seat(4, player=None), [("player", 4)]),
        (with_seat(4, with_seat(5, player=None, guest=True), player=None, guest=True), []),
        (with_seat(4, number=3), [("seat", 3), ("seat", None)]),
        (with_seat(4, fouls=5), [("fouls", 4)]),
        (with_seat(4, bonus=Decimal(-1)), [("bonus", 4)]),
        (with_seat(1, forfeit=True), []),
        (with_seat(10, forfeit=True), [("forfeit", 10)]),
        (replace(with_seat(1, forfeit=True), winner=Winner.DRAW), [("forfeit", 1)]),
        (replace(GOOD, winner=None), [("winner", None)]),
        (replace(GOOD, seats=GOOD.seats[:8]), [("seat", None)]),
        (replace(GOOD, seats=GOOD.seats[:8], rated=False), []),
        (replace(GOOD, best_move=frozenset({8})), [("best_move", None)]),
        (replace(GOOD, first_killed=1, best_move=frozenset({1, 8})), []),
        (replace(GOOD, first_killed=1, best_move=frozenset({2, 3, 4, 5})), [("best_move", None)]),
        (
            replace(GOOD, first_killed=1, best_move=frozenset({8}), best_move_blacks=2),
            [("best_move_blacks", None)],
        ),
    ],
)
def test_each_problem_names_its_field_and_seat(protocol, problems):
    assert [(problem.field, problem.seat) for problem in protocol.problems()] == problems


def test_a_draft_may_lack_things_but_not_seat_a_player_twice():
    assert Protocol((SeatFacts(1, "a"), SeatFacts(2))).problems(finished=False) == []
    assert len(Protocol((SeatFacts(1, "a"), SeatFacts(2, "a"))).problems(finished=False)) == 1
