"""The choice of a reader, by what a file holds."""

import re
from pathlib import Path
from zoneinfo import ZoneInfo

from clubsite.club.text_files import read_text
from tournaments.files.logs.reader import read_logs_file
from tournaments.files.records import Reading
from tournaments.files.seat_rows import read_games_file

#: More than one bracket, as a sheet's title may start with that.
_JSON = re.compile(r"""\s*(\{\s*(["'}]|$)|\[\s*([\[\]{]|$))""")


def read_any_file(path: Path, zone: ZoneInfo) -> Reading:
    return read_logs_file(path, zone) if _JSON.match(read_text(path)) else read_games_file(path)
