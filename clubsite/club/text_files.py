"""Reading a text file however Windows or a spreadsheet saved it."""

import codecs
import json
from decimal import Decimal
from pathlib import Path
from typing import Any

from clubsite.club.rules.messages import Message, Refusal


def decode(data: bytes) -> str:
    """A BOM, then strict UTF-8, then CP1251: charset guessers misread short Cyrillic files."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    else:
        encodings = ["utf-8-sig"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1251"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise Refusal(Message("This is not a text file in UTF-8, UTF-16 or Windows-1251."))


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except FileNotFoundError:
        raise Refusal(Message("There is no file %(path)s.", path=path)) from None
    except OSError as error:
        raise Refusal(
            Message("%(path)s cannot be read: %(cause)s.", path=path, cause=error.strerror)
        ) from None
    except Refusal as refusal:
        raise Refusal(Message("%(place)s: %(problem)s", place=path, problem=refusal)) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for name, value in pairs:
        if result.setdefault(name, value) != value:
            raise Refusal(Message("“%(name)s” is given twice, with different values.", name=name))
    return result


def read_json(path: Path) -> Any:
    """The file's JSON, with every fraction an exact `Decimal`."""
    text = read_text(path)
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
