"""Who plays in each round."""

from itertools import combinations

from clubsite.club.rules.messages import Message, Refusal
from tournaments.rules.seating.request import TABLE_SIZE, Dice, Request


def tables_by_round(request: Request) -> list[int]:
    games, odd_seats = divmod(sum(request.games), TABLE_SIZE)
    if odd_seats or not games or request.tables < 1:
        raise Refusal(Message("The players' games do not add up to full tables."))
    # After a drop-out games are unequal, and no more can play at once than have games left.
    left, sizes = list(request.games), []
    while games:
        rounds = max(max(left), -(-games // request.tables))
        size = min(request.tables, games - rounds + 1, sum(map(bool, left)) // TABLE_SIZE)
        while size > 0 and not _can_finish(after := _after_round(left, size)):
            size -= 1
        if size < 1:
            raise Refusal(Message("The players' games do not add up to full tables."))
        left, games = after, games - size
        sizes.append(size)
    return sizes


def _after_round(left: list[int], tables: int) -> list[int]:
    return [count - (rank < tables * TABLE_SIZE) for rank, count in enumerate(sorted(left, reverse=True))]


def _can_finish(left: list[int]) -> bool:
    return max(left) * TABLE_SIZE <= sum(left)


def line_ups(request: Request, dice: Dice) -> list[list[int]]:
    """Those with the most games left play first, so nobody rests twice before everyone has rested once."""
    left = list(request.games)
    together = [[0] * len(left) for _ in left]
    rounds = []
    for tables in tables_by_round(request):
        playing = _chosen(request, tables, left, together, dice)
        for player in playing:
            left[player] -= 1
        for one, other in combinations(playing, 2):
            together[one][other] += 1
            together[other][one] += 1
        rounds.append(dice.shuffled(playing))
    return rounds


def _chosen(
    request: Request, tables: int, left: list[int], together: list[list[int]], dice: Dice
) -> list[int]:
    waiting = dice.shuffled(player for player in request.players if left[player])
    company, rivals = [0] * len(left), [0] * len(left)
    playing = []
    for _ in range(tables * TABLE_SIZE):
        # One who must avoid somebody at every table has nowhere to sit.
        player = min(waiting, key=lambda player: (-left[player], rivals[player] >= tables, company[player]))
        waiting.remove(player)
        playing.append(player)
        for other in waiting:
            company[other] += together[player][other]
            rivals[other] += (player, other) in request.apart or (other, player) in request.apart
    return playing
