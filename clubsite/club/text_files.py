"""Reading a text file however Windows or a spreadsheet saved it."""

import codecs
import json
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from clubsite.club.rules.messages import Message, Refusal
from clubsite.club.system_errors import cause_of

MOST_BYTES = 50 * 2**20
_RUSSIAN_UTF8 = re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){3}")
#: A string, to be kept; or a comment, a last comma or an odd space, to be blanked.
_HAND_WRITTEN = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//[^\n]*|,(?=\s*+[\]}])|[\xa0\u2007\u202f\u200b]|(−)')


def too_large() -> Message:
    return Message("The file is over %(limit)s MB unpacked. Split it.", limit=MOST_BYTES // 2**20)


def _encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if data.startswith(codecs.BOM_UTF8):
        return ["utf-8-sig"]
    if b"\0" in (top := data[:4000]):
        # In UTF-16, every other byte of Latin or Cyrillic text is 0 or 4.
        halves = {"utf-16-le": top[1::2], "utf-16-be": top[::2]}
        return [name for name, half in halves.items() if half.count(0) + half.count(4) > 0.8 * len(half)]
    # UTF-8 with a damaged byte would pass for CP1251, with every name garbled.
    return ["utf-8"] if _RUSSIAN_UTF8.search(data) else ["utf-8", "cp1251"]


def decode(data: bytes) -> str:
    """A BOM, then strict UTF-8, then CP1251: charset guessers misread short Cyrillic files."""
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").rstrip("\x1a")
    raise Refusal(Message("This is not a text file in UTF-8, UTF-16 or Windows-1251."))


def _about(place: object, problem: object) -> Refusal:
    return Refusal(Message("%(place)s: %(problem)s", place=place, problem=problem))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise Refusal(Message("There is no file %(path)s.", path=path)) from None
    except OSError as error:
        raise Refusal(
            Message("%(path)s cannot be read: %(cause)s.", path=path, cause=cause_of(error))
        ) from None
    if len(data) > MOST_BYTES:
        raise _about(path, too_large())
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for name, value in pairs:
        if result.setdefault(name, value) != value:
            raise Refusal(Message("“%(name)s” is given twice, with different values.", name=name))
    return result


def read_json(path: Path) -> Any:
    return json_in(read_bytes(path), str(path))


def _as_strict_json(text: str) -> str:
    """Forgives what an editor or a chat does to JSON, leaving every line and column in place."""
    if '"' not in text:
        text = re.sub("[“”„«»]", '"', text)
    return _HAND_WRITTEN.sub(lambda found: found[1] or ("-" if found[2] else " " * len(found[0])), text)


def json_in(data: bytes, path: str) -> Any:
    """The file's JSON, with every fraction an exact `Decimal`."""
    try:
        text = _as_strict_json(decode(data))
    except Refusal as refusal:
        raise _about(path, refusal.messages[0]) from None
    try:
        return json.loads(text, parse_float=Decimal, parse_constant=str, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = {"path": path, "line": error.lineno, "column": error.colno}
        raise Refusal(
            Message("%(path)s is not valid JSON at line %(line)s, column %(column)s.", **place)
        ) from None
    except (RecursionError, ValueError, ArithmeticError):
        raise Refusal(
            Message("%(path)s is nested too deeply, or holds too long a number.", path=path)
        ) from None
