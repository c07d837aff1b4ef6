"""The seating as judges and players need it: with each table's judge, and substitutes in their places."""

from dataclasses import dataclass
from itertools import groupby

from clubsite.club.models import Player
from tournaments.models import Stage, TableJudge


@dataclass(frozen=True)
class PlannedTable:
    round: int
    table: int
    judge: Player | None
    #: Ten, in seat order.
    players: list[Player]


def planned_tables(stage: Stage, **only: int) -> list[PlannedTable]:
    """By round, then table."""
    rows = list(stage.placements.filter(**only).values_list("round", "table", "player"))
    if not rows:
        return []
    people = Player.objects.in_bulk({player for _round, _table, player in rows})
    judging = TableJudge.objects.filter(event=stage.event_id).select_related("judge")
    judges = {row.table: row.judge for row in judging}
    substitutions = list(stage.substitutions.select_related("substitute"))
    tables = []
    for (number, table), seats in groupby(rows, lambda row: row[:2]):
        stand_ins = {row.replaced_id: row.substitute for row in substitutions if row.covers(number)}
        players = [stand_ins.get(player) or people[player] for _round, _table, player in seats]
        tables.append(PlannedTable(number, table, judges.get(table), players))
    return tables


def planned_table(stage: Stage, round: int, table: int) -> PlannedTable | None:
    return next(iter(planned_tables(stage, round=round, table=table)), None)
