"""The log in the data folder, for a site whose terminal nobody watches."""

from logging import LogRecord
from logging.handlers import RotatingFileHandler
from pathlib import Path


class ErrorLog(RotatingFileHandler):
    """Holds the file open for one record only, since another process may rotate it."""

    def __init__(self, filename: Path, largest: int = 2_000_000) -> None:
        super().__init__(filename, maxBytes=largest, backupCount=3, encoding="utf-8", delay=True)

    def emit(self, record: LogRecord) -> None:
        super().emit(record)
        stream, self.stream = self.stream, None  # type: ignore[assignment]
        try:
            if stream:
                stream.close()
        except OSError:  # A full disk must not break the page that tells of it.
            self.handleError(record)
