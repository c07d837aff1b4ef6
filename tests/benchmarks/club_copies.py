"""Generated clubs, and throwaway copies of them on either database."""

import os
import secrets
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.benchmarks.big_club import CUP
from tests.server import run_command, site_environment

DATABASE = "club.sqlite3"


def generated(folder, games):
    """The club's SQLite file, made unless the folder has it."""
    if not (club := folder / str(games)).exists():
        partial = club.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        command = [sys.executable, "-m", "tests.benchmarks.big_club", str(games)]
        subprocess.run(command, env=site_environment(partial), cwd=Path(__file__).parents[2], check=True)
        partial.rename(club)
    migrate(club)
    return club / DATABASE


def migrate(data_dir, **variables):
    if (done := run_command(data_dir, "migrate", **variables)).returncode:
        sys.exit(done.stderr)


def events_of(club):
    """The slug, stage and day of the tournament, and of the last evening."""
    query = """SELECT slug, stage.id, starts_on FROM tournaments_event AS event
        JOIN tournaments_stage AS stage ON event_id = event.id WHERE (slug = ?) = ? ORDER BY starts_on DESC"""
    with closing(sqlite3.connect(club)) as source:
        return [source.execute(query, (CUP, is_cup)).fetchone() for is_cup in (True, False)]


@contextmanager
def copy_of(club, data_dir):
    """Yields the variables that point a command at the copy. The database in DATABASE_URL is left alone."""
    data_dir.mkdir()
    if not (server := os.environ.get("DATABASE_URL")):
        shutil.copy(club, data_dir)
        yield {}
        return
    import psycopg

    name = f"clubsite_bench_{secrets.token_hex(4)}"
    url = urlsplit(server)._replace(path=f"/{name}").geturl()
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            migrate(data_dir, DATABASE_URL=url)
            with closing(sqlite3.connect(club)) as source, psycopg.connect(url, autocommit=True) as target:
                _pour(source, target)
            yield {"DATABASE_URL": url}
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _pour(source, target):
    tables = [name for (name,) in target.execute("SELECT relname FROM pg_stat_user_tables")]
    target.execute("SET session_replication_role = replica")  # So that the tables may come in any order.
    target.execute(f"TRUNCATE {', '.join(tables)}")
    for table in tables:
        rows = source.execute(f"SELECT * FROM {table}")
        columns = [f'"{column[0]}"' for column in rows.description]
        with target.cursor().copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        if '"id"' in columns:
            target.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")
    target.execute("VACUUM ANALYZE")
