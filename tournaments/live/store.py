"""Writing a log: each move once, in order, from one device, and only if the rules allow it."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction

from clubsite.club.rules.messages import Refusal
from tournaments.models import Game, GameLog, Move
from tournaments.rules.live.course import Course, play

Body = dict[str, Any]


@dataclass
class Receipt:
    #: The whole log, as it is stored now.
    moves: list[Body]
    #: The moves of the batch that did not enter it.
    left_out: list[Body] = field(default_factory=list)
    #: Why, if the rules were against them. Otherwise the log had gone another way.
    refusal: Refusal | None = None


def body_of(move: Mapping[str, Any]) -> Body:
    return {name: value for name, value in move.items() if name not in ("id", "seq")}


def store_log(game: Game, switches: Mapping[str, Any], moves: Sequence[Mapping[str, Any]]) -> GameLog:
    """Give a stored game a whole log, in place of any that it had. Raises `Refusal` for an illegal one."""
    bodies = [body_of(move) for move in moves]
    play(switches, bodies)
    with transaction.atomic():
        GameLog.objects.filter(game=game).delete()
        log = GameLog.objects.create(game=game, switches=dict(switches), length=len(bodies))
        Move.objects.bulk_create(
            Move(log=log, seq=seq, token=secrets.token_hex(8), body=body)
            for seq, body in enumerate(bodies, 1)
        )
    return log


def locked_log(game: int) -> GameLog | None:
    """Inside a transaction. Whoever also needs the club's lock takes that first."""
    return GameLog.objects.select_for_update().filter(game=game).first()


def unknown_to(stored: Sequence[Body], batch: Sequence[Body]) -> list[Body]:
    known = {move["id"] for move in stored}
    return [move for move in batch if move["id"] not in known]


def append(log: GameLog, after: str, batch: Sequence[Body]) -> Receipt:
    """Add to a locked log what is new in a batch that follows the move with the id `after`."""
    stored = log.numbered()
    new = unknown_to(stored, batch)
    if not new:
        return Receipt(stored)
    follows = [after, *(move["id"] for move in batch)][batch.index(new[0])]
    in_order = [move["seq"] for move in new] == list(range(len(stored) + 1, len(stored) + len(new) + 1))
    if not in_order or follows != (stored[-1]["id"] if stored else ""):
        return Receipt(stored, new)

    count, refusal = _legal_start(log.switches, stored, new)
    Move.objects.bulk_create(
        Move(log=log, seq=move["seq"], token=move["id"], body=body_of(move)) for move in new[:count]
    )
    log.length = len(stored) + count
    log.save(update_fields=["length"])
    return Receipt([*stored, *new[:count]], new[count:], refusal)


def _legal_start(switches: Body, stored: list[Body], new: list[Body]) -> tuple[int, Refusal | None]:
    """How many of the new moves the rules allow, and their objection to the next."""
    course = Course(switches)
    for count, move in enumerate([*stored, *new], -len(stored)):
        try:
            course.add(move)
        except Refusal as refusal:
            return max(count, 0), refusal
    return len(new), None
