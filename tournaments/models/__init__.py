from tournaments.models.ceremony import Ceremony
from tournaments.models.event import MAIN_STAGE, Event, Stage
from tournaments.models.game import Game, Seat
from tournaments.models.participants import (
    Adjustment,
    Attendance,
    Lot,
    Membership,
    RosterPlace,
    Substitution,
    Team,
)
from tournaments.models.seating import Placement, TableJudge, Wish, Withdrawal
from tournaments.models.totals import SeasonOutcome, SeasonTotal, StageTotal

__all__ = [
    "MAIN_STAGE",
    "Adjustment",
    "Attendance",
    "Ceremony",
    "Event",
    "Game",
    "Lot",
    "Membership",
    "Placement",
    "RosterPlace",
    "SeasonOutcome",
    "SeasonTotal",
    "Seat",
    "Stage",
    "StageTotal",
    "Substitution",
    "TableJudge",
    "Team",
    "Wish",
    "Withdrawal",
]
