import logging

import pytest
from django.db import connection

from clubsite.error_log import ErrorLog


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's own settings decide")
def test_a_commit_waits_for_the_disk(db):
    with connection.cursor() as cursor:
        names = ("journal_mode", "synchronous", "fullfsync")
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in names] == ["wal", 2, 1]


def test_the_log_of_two_processes_keeps_the_latest_records_in_four_files(tmp_path):
    logs = [ErrorLog(tmp_path / "errors.log", largest=20) for _ in range(2)]
    for number in range(10):
        logs[number % 2].handle(logging.makeLogRecord({"msg": f"failure number {number}"}))
    kept = [path.read_text().split()[-1] for path in sorted(tmp_path.iterdir())]
    assert kept == ["9", "8", "7", "6"]
