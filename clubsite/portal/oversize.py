"""Lets the site refuse an oversize request in the sender's language. waitress would do it in bare English."""

from copy import copy
from io import BytesIO

from django.conf import settings
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.receiver import FixedStreamReceiver

from clubsite.club.limits import MEGABYTE

#: A browser that is cut off while it sends may show its own error instead of the answer.
LARGEST_HEARD_OUT = 64 * MEGABYTE


class _Nowhere:
    """In place of waitress's buffer."""

    def append(self, data: bytes) -> None:
        pass

    def getfile(self) -> BytesIO:
        return BytesIO()

    def close(self) -> None:
        pass


class _Parser(HTTPRequestParser):
    """Passes the request on without its body. `LimitsMiddleware` refuses it by its Content-Length."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.content_length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return
        # Whatever follows on this connection may be the body's rest, and must not be taken for a request.
        self.headers = {**self.headers, "CONNECTION": "close"}
        if self.content_length > LARGEST_HEARD_OUT or self.expect_continue:
            self.body_rcv, self.content_length, self.expect_continue = None, 0, False
        else:
            self.body_rcv = FixedStreamReceiver(self.content_length, _Nowhere())  # type: ignore[arg-type]
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = self.content_length + 1


class Channel(HTTPChannel):
    parser_class = _Parser
