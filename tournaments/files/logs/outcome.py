"""What a replay gives, held against what the log says came of the game."""

from clubsite.club.rules.messages import Message, Refusal
from tournaments.files.logs.recorded import Exit, Moment, Part, Recorded
from tournaments.rules.live.state import Phase, Seat, State, Step
from tournaments.rules.protocol import Winner

_RESULTS = {
    Winner.RED: Message("a win for red"),
    Winner.BLACK: Message("a win for black"),
    Winner.DRAW: Message("a draw"),
}


def compare_exits(log: Recorded, state: State, now: Moment) -> None:
    """Called after every step, so that the first difference is named rather than what follows from it."""
    if log.exits is None:
        return
    for seat in state.seats:
        if not seat.alive and not _left_as(seat, log.exits.get(seat.number)):
            raise Refusal(
                Message(
                    "By the moves player %(seat)s leaves here, but the log says otherwise.", seat=seat.number
                )
            )
    for number, gone in log.exits.items():
        if state.seat(number).alive and (state.step == Step.OVER or _is_overdue(gone, now)):
            raise Refusal(
                Message("The log says that player %(seat)s has left, but no move does that.", seat=number)
            )


def _left_as(seat: Seat, gone: Exit | None) -> bool:
    if gone is None:
        return False
    day = seat.out_day or 0
    next_day = day + (seat.out_phase == Phase.NIGHT)
    # Programs differ on where a day ends and its night begins.
    if (seat.removed or seat.forfeit) and (gone.fits("removed", day) or gone.fits("removed", next_day)):
        return True
    return gone.fits(str(seat.out_how), next_day)


def _is_overdue(gone: Exit, now: Moment) -> bool:
    if gone.day is None:
        return False
    if gone.how == "shot":
        return now >= Moment(gone.day, Part.MORNING)
    return now >= (
        Moment(gone.day, Part.NIGHT) if gone.how == "voted" else Moment(gone.day + 1, Part.MORNING)
    )


def compare_result(log: Recorded, state: State) -> None:
    if state.winner and log.game.winner and state.winner != log.game.winner:
        raise Refusal(
            Message(
                "The moves end in %(played)s, but the log records %(recorded)s.",
                played=_RESULTS[state.winner],
                recorded=_RESULTS[log.game.winner],
            )
        )
    if log.game.first_killed not in (None, state.first_killed):
        raise Refusal(
            Message(
                "The log has player %(seat)s as the first killed, but the shots do not.",
                seat=log.game.first_killed,
            )
        )
    seats = [state.seat(number) for number in log.exit_order]
    times = [(seat.out_day or 0, seat.out_phase == Phase.NIGHT) for seat in seats]
    if times != sorted(times):
        raise Refusal(Message("By the moves the players leave in another order than the log records."))
