"""A name for this release's static files, which changes whenever one of them does."""

import hashlib
from importlib.metadata import version
from pathlib import Path

#: Their files are served too, and change only with their versions.
_PACKAGES = ("django", "django-htmx", "django-ninja", "django-tables2")


def static_version(folder: Path) -> str:
    """One name for all the files, since modules import each other by relative path."""
    digest = hashlib.sha256(" ".join(map(version, _PACKAGES)).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            content = path.read_bytes()
            digest.update(f"\0{path.relative_to(folder).as_posix()}\0{len(content)}\0".encode() + content)
    return digest.hexdigest()[:10]
