"""Compiles the translations, and puts the top-level templates and static files into a wheel.

Run as a script, it only compiles.
"""

import os
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LOCALE = Path(__file__).parent / "locale"


def compile_translations() -> None:
    """Merge each language's catalogues, one per area of the site, into the file that Django reads."""
    for language in {path.parent for path in LOCALE.glob("*/*.po")}:
        merged = Catalog(locale=language.name, fuzzy=False)
        for path in sorted(language.glob("*.po")):
            with path.open("rb") as source:
                for message in read_po(source, locale=language.name):
                    if message.id:
                        merged[message.id] = message
        folder = language / "LC_MESSAGES"
        folder.mkdir(exist_ok=True)
        # A running server may be reading the old file.
        partial = folder / f"{os.getpid()}.mo"
        with partial.open("wb") as target:
            write_mo(target, merged)
        partial.replace(folder / "django.mo")


class SiteFilesHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters vary by release
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_translations()
        if version != "editable":
            for folder in ("templates", "static"):
                build_data["force_include"][folder] = f"clubsite/{folder}"


if __name__ == "__main__":
    compile_translations()
