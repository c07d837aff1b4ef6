"""Why a deal cannot have happened. `read_deal` has already checked each figure by itself."""

from collections.abc import Iterator

from clubsite.club.rules.messages import Message
from preferans.rules import choices
from preferans.rules.conventions import Convention
from preferans.rules.deals import HALF, TRICKS, WHIST, AllPass, Contract, Deal, Manual
from preferans.rules.sheet import MOST_PLAYERS, MOUNTAIN, Sheet


def first_fault(deal: Deal, convention: Convention, sheet: Sheet) -> Message | None:
    return next(_faults(deal, convention, sheet), None)


def _faults(deal: Deal, convention: Convention, sheet: Sheet) -> Iterator[Message]:
    count = len(sheet.seats)
    if isinstance(deal, Manual):
        yield from _manual_faults(deal, sheet)
    elif count == MOST_PLAYERS and deal.dealer is None:
        yield Message("With four players the dealer must be named.")
    elif isinstance(deal, AllPass):
        yield from _allpass_faults(deal, convention, count)
    elif deal.declarer not in choices.declarers(count, deal.dealer):
        yield Message("The dealer sits this deal out and cannot declare.")
    elif isinstance(deal, Contract):
        yield from _call_faults(deal, convention, count)
        yield from _trick_faults(deal, convention, count)
        if deal.talon_tricks and not convention.talon_bonus:
            yield Message("This table plays without the talon bonus.")


def _manual_faults(deal: Manual, sheet: Sheet) -> Iterator[Message]:
    if not deal.reason.strip():
        yield Message("A manual entry needs a reason.")
    if deal.cell.seat == deal.cell.on:
        yield Message("Players cannot write whists on themselves.")
    if not deal.amount:
        yield Message("An entry of zero changes nothing.")
    if deal.cell.column != MOUNTAIN and sheet[deal.cell] + deal.amount < 0:
        yield Message(
            "The cell holds %(held)s, and only a mountain can go below zero.", held=sheet[deal.cell]
        )


def _allpass_faults(deal: AllPass, convention: Convention, count: int) -> Iterator[Message]:
    if count > 2:
        yield from _total_faults(deal.tricks)
    elif sum(deal.tricks) > TRICKS:
        yield Message("The tricks add up to %(total)s, and a deal has only 10.", total=sum(deal.tricks))
    if (idle := choices.sitting_out(count, deal.dealer)) is None:
        return
    if convention.allpass_whists and deal.tricks[idle]:
        yield Message("In Rostov the talon stays closed, so the dealer takes no tricks.")
    if deal.tricks[idle] > choices.MOST_TALON_TRICKS:
        yield Message("The talon can take 2 tricks at most, not %(taken)s.", taken=deal.tricks[idle])


def _call_faults(deal: Contract, convention: Convention, count: int) -> Iterator[Message]:
    said = [deal.calls[seat] for seat in choices.defenders(count, deal.dealer, deal.declarer)]
    if deal.calls[deal.declarer] is not None:
        yield Message("The declarer neither whists nor passes.")
    if None in said and not choices.is_checked(convention, deal.level):
        yield Message("Each defender must whist or pass.")
    if HALF in deal.calls and count == 2:
        yield Message("There is no half-whist in a game of two.")
    if HALF in deal.calls and deal.level not in choices.HALF_WHIST_LEVELS:
        yield Message("A half-whist is for a contract of 6 or 7, not %(level)s.", level=deal.level)
    if said.count(HALF) > 1:
        yield Message("Only one defender can take a half-whist.")
    if (idle := choices.sitting_out(count, deal.dealer)) is None:
        return
    if deal.calls[idle] == HALF:
        yield Message("The dealer cannot take a half-whist.")
    if deal.calls[idle] == WHIST and (WHIST in said or HALF in said):
        yield Message("The dealer may whist only when both defenders pass.")


def _trick_faults(deal: Contract, convention: Convention, count: int) -> Iterator[Message]:
    if deal.tricks is None:
        if WHIST in deal.calls:
            yield Message("The contract was whisted, so its tricks are needed.")
        return
    if WHIST not in deal.calls and not choices.is_checked(convention, deal.level):
        yield Message("Nobody whisted, so the deal was not played and has no tricks.")
    yield from _total_faults(deal.tricks)
    idle = choices.sitting_out(count, deal.dealer)
    if idle is not None and deal.tricks[idle] and deal.calls.count(WHIST) != 1:
        yield Message("The dealer sits this deal out and takes no tricks.")


def _total_faults(tricks: tuple[int, ...]) -> Iterator[Message]:
    if sum(tricks) != TRICKS:
        yield Message("The tricks add up to %(total)s, not 10.", total=sum(tricks))
