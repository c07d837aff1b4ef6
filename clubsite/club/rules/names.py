"""When two spellings are one name, and when they only look alike."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

NAME_LENGTH = 60

_EMOJI_JOINER = "\u200d"
_CYRILLIC_TWINS = str.maketrans("aeopcxykmthbi", "аеорсхукмтнві")


def tidy_name(text: str) -> str:
    """The name as it is shown: single spaces and nothing invisible."""
    visible = (
        char
        for char in unicodedata.normalize("NFC", text)
        if char.isspace() or char == _EMOJI_JOINER or unicodedata.category(char) not in {"Cc", "Cf", "Cs"}
    )
    return " ".join("".join(visible).split())


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """What names are compared, searched and sorted by: neither database folds Cyrillic case reliably."""
    folded = unicodedata.normalize("NFKC", tidy_name(text).replace(_EMOJI_JOINER, "")).casefold()
    return " ".join(folded.replace("ё", "е").split())


def name_slug(text: str) -> str:
    """A readable piece of an address; empty if the name has nothing to transliterate."""
    return "-".join(re.findall(r"[a-z0-9]+", anyascii(name_key(text)).lower().replace("'", "")))[:50].strip(
        "-"
    )


@lru_cache(maxsize=4096)
def _spellings(name: str) -> tuple[str, str, str]:
    letters = "".join(filter(str.isalnum, name_key(name))) or name_key(name)
    return letters, letters.translate(_CYRILLIC_TWINS), name_slug(name).replace("-", "") or letters


def _distance(typed: str, known: str) -> int | None:
    """How many slips apart two names are, or None if they are simply different."""
    ours, theirs = _spellings(typed), _spellings(known)
    slips = min(map(OSA.distance, ours, theirs))
    longest = max(len(ours[0]), len(theirs[0]))
    if slips <= (0 if longest < 4 else 1 if longest < 8 else 2):
        return slips
    # A name that was not typed to its end.
    return 3 if len(ours[0]) >= 3 and theirs[0].startswith(ours[0]) else None


def similar_names(typed: str, known: Iterable[str], limit: int = 3) -> list[str]:
    """Known names that `typed` may be a slip or another alphabet's spelling of, the closest first."""
    key = name_key(typed)
    close = (
        (slips, name)
        for name in known
        if name_key(name) != key and (slips := _distance(typed, name)) is not None
    )
    return [name for _, name in sorted(close)[:limit]]


class NameIndex:
    """Narrows thousands of names down to those worth giving to `similar_names`."""

    def __init__(self, names: Iterable[str]) -> None:
        rows = sorted((_spellings(name), name) for name in names)
        self.names = [name for _, name in rows]
        self.spellings = [[spelled[way] for spelled, _ in rows] for way in range(3)]

    def near(self, typed: str, limit: int = 12) -> set[str]:
        ours = _spellings(typed)
        start = bisect_left(self.spellings[0], ours[0])
        found = set(self.names[start : start + limit])
        for spelling, known in zip(ours, self.spellings, strict=True):
            close = process.extract(spelling, known, scorer=OSA.distance, score_cutoff=2, limit=limit)
            found.update(self.names[index] for _, _, index in close)
        return found
