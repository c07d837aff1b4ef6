"""Caddy with the shipped Caddyfile, on loopback, with a certificate of its own making."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from html import unescape
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import pytest

DEPLOY = Path(__file__).parents[2] / "deploy"


def needs(program):
    missing = not shutil.which(program) and not os.environ.get("CI")
    return pytest.mark.skipif(missing, reason=f"{program} is not on PATH")


class Proxy:
    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as two:
            self.http_port, self.port = one.getsockname()[1], two.getsockname()[1]
        self.host = f"localhost:{self.port}"
        self.url = f"https://{self.host}"

    @property
    def log(self):
        return (self.folder / "caddy.log").read_text()

    def trust(self):
        return ssl.create_default_context(cafile=self.folder / "caddy/pki/authorities/local/root.crt")

    @contextmanager
    def before(self, *addresses):
        options = "local_certs\ndefault_bind 127.0.0.1\nhttp_port {0.http_port}\nhttps_port {0.port}"
        variables = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder)) | {
            "CLUBSITE_HOST": self.host,
            "CLUBSITE_PROCESSES": " ".join(addresses),
            "CLUBSITE_PROXY_WAIT": "600ms",
            "CLUBSITE_CADDY_OPTIONS": options.format(self),
        }
        command = [shutil.which("caddy") or "caddy", "run", "--config", DEPLOY / "Caddyfile"]
        with (self.folder / "caddy.log").open("wb") as log:
            process = subprocess.Popen(command, env=variables, stdout=log, stderr=log)
        try:
            self.wait_until(lambda: process.poll() is not None or self._answers())
            assert process.poll() is None, self.log
            yield
        finally:
            process.kill()
            process.wait()

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.log
            time.sleep(0.05)

    def _answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 5) as plain:
            self.trust().wrap_socket(plain, server_hostname="localhost").close()
            return True
        return False


class Phone:
    """Keeps cookies, and checks the certificate."""

    def __init__(self, proxy):
        self.site = proxy.url
        keeper = HTTPCookieProcessor()
        self.cookies = keeper.cookiejar
        self._opener = build_opener(ProxyHandler({}), HTTPSHandler(context=proxy.trust()), keeper)

    def open(self, path, body=None):
        request = Request(self.site + path, body, {"Origin": self.site, "Referer": self.site + path})
        with self._opener.open(request, timeout=60) as response:
            response.text = response.read().decode()
        return response

    def fill(self, path, **typed):
        inputs = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', self.open(path).text)
        hidden = {name: unescape(value) for name, value in inputs if name != "next"}
        return self.open(path, urlencode(hidden | typed).encode())
