"""A player's rating and place in every season, from one reading of the stored counters."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from clubsite.club.models import Player, Season
from tournaments.models import SeasonOutcome, SeasonTotal
from tournaments.results.rating import games_needed
from tournaments.rules.club_rating import Counters, Outcomes, rating_in_hundredths


class SeasonResult(NamedTuple):
    season: Season
    games: int
    rating: Fraction
    #: None below the minimum of games.
    place: int | None


def season_results(player: Player, seasons: Sequence[Season]) -> list[SeasonResult]:
    """For those of the seasons in which the player has a rating, in the same order."""
    tables: dict[int, dict[int, Counters]] = defaultdict(dict)
    totals = SeasonTotal.objects.filter(season__in=seasons)
    for key, holder, *figures in totals.values_list("season", "player", *Counters._fields):
        tables[key][holder] = Counters(*figures)
    stored = SeasonOutcome.objects.values_list("season", "games", "red_wins", "black_wins")
    outcomes = {key: Outcomes(*figures) for key, *figures in stored}

    results = []
    for season in seasons:
        table = tables[season.pk]
        if player.pk not in table or season.pk not in outcomes:
            continue
        needed, own = games_needed(season, table), table[player.pk]
        merit = (rating_in_hundredths(own, outcomes[season.pk]), own.games)
        rivals = (other for other in table.values() if other.games >= needed)
        above = sum(
            (rating_in_hundredths(other, outcomes[season.pk]), other.games) > merit for other in rivals
        )
        place = above + 1 if own.games >= needed else None
        results.append(SeasonResult(season, own.games, Fraction(merit[0], 100), place))
    return results
