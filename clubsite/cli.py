"""The `clubsite` program."""

import os
import sys

from django.core.management import execute_from_command_line

from clubsite.environment import switch_to_demo


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clubsite.settings")
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        switch_to_demo()
    execute_from_command_line(sys.argv)
