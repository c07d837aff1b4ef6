"""The federations' limits on a judge's bonuses. Passing one needs the head judge's approval."""

from collections.abc import Iterator
from fractions import Fraction

from clubsite.club.rules.messages import Message
from tournaments.rules.presets import Rules
from tournaments.rules.protocol import Protocol


def bonus_warnings(protocol: Protocol, rules: Rules) -> Iterator[Message]:
    rewarded = [seat for seat in protocol.seats if seat.bonus > 0]
    for seat in rewarded:
        if (play := protocol.play(seat)) is None:
            continue
        least = rules.winner_bonus_min if play.won else rules.loser_bonus_min
        most = rules.winner_bonus_max if play.won else rules.loser_bonus_max
        bonus = Fraction(seat.bonus)
        figures = {"seat": seat.number, "bonus": bonus}
        if bonus < least:
            yield Message("Seat %(seat)s: a bonus of %(bonus)s is below %(limit)s.", limit=least, **figures)
        elif most and bonus > most:
            yield Message("Seat %(seat)s: a bonus of %(bonus)s is above %(limit)s.", limit=most, **figures)
    if rules.bonus_players_max and len(rewarded) > rules.bonus_players_max:
        yield Message(
            "Players with a bonus: %(count)s; the limit is %(limit)s.",
            count=len(rewarded),
            limit=rules.bonus_players_max,
        )
    total = sum(Fraction(seat.bonus) for seat in rewarded)
    if rules.bonus_total_max and total > rules.bonus_total_max:
        yield Message(
            "The bonuses add up to %(total)s; the limit is %(limit)s.",
            total=total,
            limit=rules.bonus_total_max,
        )
