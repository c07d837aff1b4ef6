"""Reads pages from an installed program: python -m tests.installed_site PROGRAM SCRATCH_FOLDER."""

import re
import sys
from pathlib import Path

from tests.server import fetch, serving

PAGES = ["/", "/login/", "/rating/", "/tournaments/", "/preferans/", "/players/", "/admin/login/", "/api/"]


def main(program, folder):
    with serving(Path(folder), program=[program], PYTHONPATH="") as site:
        assert "Создать клуб" in fetch(site.setup_link), "the Russian translation is missing"
        pages = "".join(fetch(site.url + path) for path in PAGES)
        files = set(re.findall(r'"(/static/[^"]+)"', pages))
        assert any(re.fullmatch(r"/static/\w+/css/site\.css", path) for path in files)
        for path in files:
            assert fetch(site.url + path), f"{path} is empty"
        assert site.errors == "", site.errors
    print(f"The installed program serves {len(PAGES)} pages and their {len(files)} static files.")


if __name__ == "__main__":
    main(*sys.argv[1:])
