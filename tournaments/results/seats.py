"""Seats with their points and the reasons, derived on reading by the very scorer that makes the totals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from clubsite.club.access import VISITOR
from clubsite.club.models import Player
from tournaments.facts import EventFacts, plays
from tournaments.models import Event, Game, Seat, Stage, Team
from tournaments.rules.compensation import Compensation
from tournaments.rules.event import Appearance, Credit, Scorer
from tournaments.rules.explanation import Line, explain
from tournaments.rules.protocol import Play
from tournaments.rules.scoring import ZERO, SeatScore


@dataclass(frozen=True)
class ScoredSeat:
    seat: Seat
    credit: Credit
    play: Play
    score: SeatScore
    compensation: Compensation | None
    lines: list[Line]
    #: The seat's distance is still being played, so later games can change its Ci.
    provisional: bool


def _scored(seat: Seat, appearance: Appearance, scorer: Scorer, event: Event) -> ScoredSeat:
    credit, play = appearance
    score, compensation = scorer.score(appearance), scorer.compensation(appearance)
    running = not event.closed and scorer.distance[credit.stage] == max(scorer.distance.values())
    lines = explain(play, score, scorer.rules, compensation)
    return ScoredSeat(seat, credit, play, score, compensation, lines, running and compensation is not None)


def score_game(game: Game, seats: Sequence[Seat]) -> dict[int, ScoredSeat]:
    """By seat number: the points with which these seats count, or would once saved in place of the stored."""
    facts = EventFacts(game.event)
    if not game.rated:  # It is in no distance, so it has no Ci.
        facts.rules = replace(facts.rules, ci_cap=ZERO)
    appearances = facts.appearances_in(game, seats)
    # Only Ci looks beyond this game, and only at the one who was killed first.
    killed = [seat.player_id for seat in seats if seat.number == game.first_killed and seat.player_id]
    others = facts.counted_seats().exclude(game=game.pk) if facts.rules.ci_cap else Seat.objects.none()
    scorer = facts.scorer(others, killed, appearances.values())
    return {
        seat.number: _scored(seat, appearances[seat.number], scorer, game.event)
        for seat in seats
        if seat.number in appearances
    }


def score_holder(event: Event, holder: Player | Team, through: Stage | None = None) -> list[ScoredSeat]:
    """Every seat that counts for a player or a team in the event, in the order of play."""
    facts = EventFacts(event, through)
    is_player = isinstance(holder, Player)
    scorer = facts.scorer(players=[holder.pk] if is_player else None)
    seats = facts.counted_seats().filter(game__in=Game.objects.visible_to(VISITOR))
    if is_player and not facts.substitutions:
        seats = seats.filter(player=holder.pk)
    own = {}
    for (key, *columns), play in plays(seats, "pk", "game__stage", "game__round", "player", "team"):
        credit = facts.credit(*columns)
        if (credit.player if is_player else credit.team) == holder.pk:
            own[key] = Appearance(credit, play)
    order = ("game__stage__position", "game__stage_id", "game__date", "game__round", "game__table")
    stored = seats.select_related("player", "game__stage__event").order_by(*order)
    return [_scored(seat, own[seat.pk], scorer, event) for seat in stored if seat.pk in own]
