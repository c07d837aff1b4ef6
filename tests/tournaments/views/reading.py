"""Reading a page as its visitor does."""

import re
from html import unescape

HTMX = {"HX-Request": "true"}


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def text_of(response):
    assert response.status_code == 200
    return words(response.text)


def table_of(response):
    """The leaderboard's rows by heading. `cut` says whether a line is drawn above the row."""
    assert response.status_code == 200
    headings = [words(cell) for cell in re.findall(r"<th .*?</th>", response.text, re.S)]
    return [
        dict(zip(headings, map(words, re.findall(r"<td.*?</td>", row)), strict=True), cut='"cut"' in start)
        for start, row in re.findall(r"(<tr[^>]*>)(<td.*?)</tr>", response.text)
    ]


def row_of(response, name):
    return next(row for row in table_of(response) if name in row.values())
