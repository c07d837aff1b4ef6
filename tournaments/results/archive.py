"""Every season with its best players, both as the club announced them and as the games give them."""

from collections import defaultdict
from dataclasses import dataclass

from clubsite.club.models import Player, Season
from tournaments.models import SeasonOutcome, SeasonTotal
from tournaments.results.rating import RatingRow, ranked
from tournaments.rules.club_rating import Counters, Outcomes

PODIUM = 3


@dataclass(frozen=True)
class SeasonSummary:
    season: Season
    games: int
    players: int
    announced: list[tuple[int, Player]]
    computed: list[RatingRow]

    @property
    def differs(self) -> bool:
        """Whether somebody was announced in a place that the games do not give them."""
        computed = [(row.place, row.player) for row in self.computed]
        return bool(computed) and any(pair not in computed for pair in self.announced)


def season_archive() -> list[SeasonSummary]:
    """The latest first."""
    counters: dict[int, dict[int, Counters]] = defaultdict(dict)
    for key, player, *figures in SeasonTotal.objects.values_list("season", "player", *Counters._fields):
        counters[key][player] = Counters(*figures)
    stored = SeasonOutcome.objects.values_list("season", "games", "red_wins", "black_wins")
    outcomes = {key: Outcomes(*figures) for key, *figures in stored}
    seasons, players = list(Season.objects.all()), Player.objects.in_bulk()

    summaries = []
    for season in seasons:
        rating = ranked(season, counters[season.pk], outcomes.get(season.pk, Outcomes()), players)
        podium = enumerate((season.gold_id, season.silver_id, season.bronze_id), 1)
        announced = [(place, players[key]) for place, key in podium if key]
        computed = [row for row in rating.rows if row.place and row.place <= PODIUM]
        summaries.append(SeasonSummary(season, rating.outcomes.games, len(rating.rows), announced, computed))
    return summaries
