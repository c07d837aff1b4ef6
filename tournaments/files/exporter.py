"""An event's games as a games file."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet

from clubsite.club.access import VISITOR, Viewer
from clubsite.club.rules.messages import Message
from clubsite.club.rules.numbers import trimmed
from tournaments.files.cells import COLUMNS
from tournaments.files.csv_text import as_text, write_csv
from tournaments.files.records import GameRecord, SeatRecord
from tournaments.files.stored import stored_records
from tournaments.hiding import hidden_from
from tournaments.models import Adjustment, Event, Lot, RosterPlace, Substitution


def export_games(event: Event, viewer: Viewer = VISITOR) -> tuple[str, list[Message]]:
    """The CSV, and warnings about what it cannot hold."""
    games, warnings = [], [] if hidden_from(viewer, event) else list(_beyond_the_file(event))
    for game in stored_records(event, viewer=viewer):
        if problems := game.protocol().problems():
            message = Message(
                "Stage %(stage)s, round %(round)s, table %(table)s was left out: %(problem)s",
                stage=game.stage,
                round=game.round,
                table=game.table,
                problem=problems[0].message,
            )
            warnings.append(message)
        else:
            games.append(game)
    return games_csv(games), warnings


def games_csv(games: Iterable[GameRecord]) -> str:
    rows = (_cells(game, seat) for game in games for seat in game.seats)
    return write_csv([COLUMNS, *([row.get(column) for column in COLUMNS] for row in rows)])


def _cells(game: GameRecord, seat: SeatRecord) -> dict[str, object]:
    names = {"season": game.season, "stage": game.stage, "judge": game.judge}
    names |= {"player": seat.player, "team": seat.team}
    cells: dict[str, object] = {
        **{column: as_text(name) for column, name in names.items()},
        "date": game.date,
        "rated": int(game.rated),
        "round": game.round,
        "table": game.table,
        "winner": game.winner,
        "seat": seat.number,
        "role": seat.role,
        "bonus": trimmed(seat.bonus) if seat.bonus else None,
        "penalty": trimmed(seat.penalty) if seat.penalty else None,
        "auto_bonus": None if seat.auto_bonus is None else int(seat.auto_bonus),
        "fouls": seat.fouls or None,
        "removed": int(seat.removed) or None,
        "forfeit": int(seat.forfeit) or None,
    }
    if seat.number == (game.first_killed or game.seats[0].number):
        cells["best_move_void"] = int(game.best_move_void) or None
    if seat.number == game.first_killed:
        cells["first_killed"] = 1
        cells["best_move"] = " ".join(map(str, sorted(game.best_move)))
        cells["best_move_blacks"] = game.best_move_blacks
    return cells


def _beyond_the_file(event: Event) -> Iterator[Message]:
    decisions: list[tuple[Message, QuerySet[Any]]] = [
        (Message("declared rosters"), RosterPlace.objects.filter(stage__event=event)),
        (
            Message("the organiser's adjustments"),
            Adjustment.objects.filter(stage__event=event, withdrawn=False),
        ),
        (Message("recorded substitutions"), Substitution.objects.filter(stage__event=event)),
        (Message("recorded lots"), Lot.objects.filter(stage__event=event)),
        (Message("stages that start from zero"), event.stages.filter(carries_over=False)),
    ]
    for what, rows in decisions:
        if rows.exists():
            yield Message(
                "A games file does not hold %(what)s. After an import, set them in the site.", what=what
            )
