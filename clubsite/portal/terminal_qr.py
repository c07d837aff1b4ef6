"""A QR code drawn with characters."""

import locale
import os
import sys

from django.core.management.color import supports_color

# Named colours, because many cameras cannot read the inverted code that a dark theme would give.
_BLACK_ON_WHITE, _RESET = "\x1b[30;107m", "\x1b[0m"
_BLOCKS = " ▄▀█"


def can_be_shown() -> bool:
    """Not in a log, nor on a console without colours or block characters."""
    has_blocks = sys.platform == "win32" or locale.getencoding().lower() in {"utf-8", "utf8"}
    return has_blocks and supports_color() and os.environ.get("TERM") != "dumb"


def lines(url: str) -> list[str]:
    """Two rows of the code to a line, so that it is square and fits a small window."""
    import segno

    rows = [list(row) for row in segno.make_qr(url).matrix_iter(border=4)]
    rows.append([0] * len(rows))  # A code's side is odd.
    drawn = (
        "".join(_BLOCKS[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
    return [f"    {_BLACK_ON_WHITE}{line}{_RESET}" for line in drawn]
