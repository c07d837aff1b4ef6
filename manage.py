#!/usr/bin/env python
"""The same program as the installed `clubsite` script."""

from clubsite.cli import main

if __name__ == "__main__":
    main()
