"""The choice of a reader, by what a file holds."""

import re
from pathlib import Path
from zoneinfo import ZoneInfo

from clubsite.club.rules.messages import Refusal
from clubsite.club.text_files import read_text
from tournaments.files.logs.reader import read_logs_file
from tournaments.files.records import Reading
from tournaments.files.seat_rows import read_games_file

#: More than one bracket, as a sheet's title may start with that.
_JSON = re.compile(r"""\s*(\{\s*(["'}]|$)|\[\s*([\[\]{]|$))""")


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
