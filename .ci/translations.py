"""Checks the Russian catalogues against the source, and prints what is missing as entries to fill in.

With paths, looks only for what those files and folders lack.
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import django
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ["clubsite", "tournaments", "preferans", "templates"]
KEYWORDS = DEFAULT_KEYWORDS | {
    "Message": None,
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
Key = tuple[str | None, str]


def forms(text: object) -> list[str]:
    return [str(form) for form in text] if isinstance(text, list | tuple) else [str(text or "")]


def key_of(message: Message) -> Key:
    return message.context, forms(message.id)[0]


def used_messages(places: list[str]) -> Iterator[Message]:
    for place in (ROOT / name for name in places):
        for path in [place] if place.is_file() else sorted(place.rglob("*")):
            if path.suffix not in {".py", ".html"} or "migrations" in path.parts:
                continue
            code = path.read_text(encoding="utf-8")
            if path.suffix == ".html":
                # Django turns a template into calls among filler, which parses as Python once unindented.
                code = re.sub(r"(?m)^[ \t]+", "", templatize(code))
            for _, text, _, context in extract("python", io.BytesIO(code.encode()), KEYWORDS):
                yield Message(text, context=context)


def faults(message: Message) -> Iterator[str]:
    sources, translations = forms(message.id), forms(message.string)
    if message.fuzzy or not all(translations) or len(translations) != (3 if len(sources) > 1 else 1):
        yield "is not fully translated"
    places = [set(re.findall(r"%\(\w+\)\w", text)) for text in (sources[-1], *translations)]
    if any(found != places[0] for found in places):
        yield "has other placeholders than its source"


def main(places: list[str]) -> int:
    settings.configure(USE_I18N=True)
    django.setup()
    used = {key_of(message): message for message in used_messages(places or SOURCES)}
    known: dict[Key, Path] = {}
    problems = []
    for path in sorted((ROOT / "clubsite/locale/ru").glob("*.po")):
        with path.open("rb") as source:
            messages = [message for message in read_po(source, locale="ru") if message.id]
        for message in messages:
            key, found = key_of(message), list(faults(message))
            if known.setdefault(key, path) != path:
                found.append(f"is also in {known[key].name}")
            if key not in used and not places:
                found.append("is used nowhere")
            problems += [f"{path.name}: “{key[1]}” {fault}" for fault in found]

    missing = Catalog(locale="ru")
    for key, message in used.items():
        if key not in known:
            missing.add(message.id, context=message.context)
    if len(missing):
        write_po(sys.stdout.buffer, missing, omit_header=True, width=0)
        problems.append(f"{len(missing)} messages have no translation")
    print("\n".join(problems) or f"All {len(used)} messages are translated.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
