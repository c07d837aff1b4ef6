"""The choice of a reader, by what a file holds."""

import re
from collections.abc import Mapping
from pathlib import Path
from zoneinfo import ZoneInfo

from django.utils.translation import gettext_lazy as _

from clubsite.club.rules.messages import Refusal
from clubsite.club.spreadsheets.grid import cell_text, read_grids
from clubsite.club.text_files import read_text
from tournaments.files.logs.reader import read_logs_file
from tournaments.files.records import Reading
from tournaments.files.seat_rows import read_games_file, read_seat_rows

#: More than one bracket, as a sheet's title may start with that.
_JSON = re.compile(r"""\s*(\{\s*(["'}]|$)|\[\s*([\[\]{]|$))""")

#: What a column can be taken for.
MEANINGS = {
    "date": _("Date"),
    "season": _("Season"),
    "rated": _("Rated"),
    "stage": _("Stage"),
    "round": _("Round"),
    "table": _("Table"),
    "seat": _("Seat"),
    "player": _("Player"),
    "team": _("Team"),
    "judge": _("Judge"),
    "role": _("Role"),
    "winner": _("Winner"),
    "first_killed": _("First killed"),
    "best_move": _("Best move"),
    "best_move_blacks": _("Blacks in the best move"),
    "bonus": _("Bonus"),
    "penalty": _("Penalty"),
    "auto_bonus": _("Automatic bonus"),
    "fouls": _("Fouls"),
    "removed": _("Removed"),
    "forfeit": _("Forfeit"),
    "best_move_void": _("Best move does not count"),
}


def read_data(
    name: str, data: bytes, zone: ZoneInfo, corrections: Mapping[int, Mapping[int, str]] | None = None
) -> Reading:
    reading = Reading()
    for grid in read_grids(name, data):
        reading.extend(read_seat_rows([list(map(cell_text, row)) for row in grid.rows], name))
    return reading


def read_any_file(path: Path, zone: ZoneInfo) -> Reading:
    if _JSON.match(read_text(path)):
        return read_logs_file(path, zone)
    try:
        return read_games_file(path)
    except Refusal:
        if path.suffix.lower() != ".json":
            raise
    # Whoever gave a broken JSON file is not helped by hearing of missing columns.
    return read_logs_file(path, zone)
