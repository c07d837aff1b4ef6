"""Where this installation keeps its data."""

import os
import secrets
from functools import cache
from pathlib import Path
from typing import Any

import environ
from platformdirs import user_data_path


def data_dir() -> Path:
    chosen = os.environ.get("CLUBSITE_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("clubsite", appauthor=False)


def switch_to_demo() -> None:
    """Point this process at the demo's own folder. Must come before the settings are read."""
    os.environ["CLUBSITE_DATA_DIR"] = os.environ["CLUBSITE_DEMO_DIR"] = str(data_dir() / "demo")
    os.environ.pop("DATABASE_URL", None)


def is_demo(database_name: object) -> bool:
    folder = os.environ.get("CLUBSITE_DEMO_DIR")
    return folder is not None and Path(str(database_name)).parent == Path(folder).resolve()


@cache
def secret_key(folder: Path) -> str:
    """The key kept in the data folder, made on first use."""
    path = folder / "secret_key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        partial = folder / f"secret_key.{secrets.token_hex(8)}"
        partial.touch(mode=0o600)
        partial.write_text(secrets.token_urlsafe(50))
        partial.replace(path)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    lasting = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
    if url := os.environ.get("DATABASE_URL"):
        return lasting | dict(environ.Env.db_url_config(url))
    return lasting | {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "club.sqlite3",
        # Only all three together let concurrent writers queue instead of failing.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
