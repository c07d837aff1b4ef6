"""The `clubsite` program."""

import gc
import io
import os
import sys

from django.core.management import execute_from_command_line

from clubsite.environment import switch_to_demo


def main() -> None:
    # At the default of 700, a start or a recount keeps stopping to look for cycles that are not there.
    gc.set_threshold(20_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clubsite.settings")
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        switch_to_demo()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would write redirected output in its code page, and scripts expect UTF-8.
        sys.stdout.reconfigure(encoding="utf-8")
    execute_from_command_line(sys.argv)
