"""Where a link to a notebook leads: to the learner's copy or, in Colab, to the website."""

import json
import re
from pathlib import Path, PurePosixPath

# Colab has no folder of lessons, so a site adds this to its own wheel. It gives the address of each
# notebook's page, and under "" the front page's. The dot keeps it out of other sites' downloads.
SITE_PAGES = Path(__file__).with_name(".site_pages.json")


def slug(heading: str) -> str:
    """GitHub's anchor for it. JupyterLab's anchor for the same heading gives the same."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def address_of(link: str) -> str:
    if link.startswith("https://") or not SITE_PAGES.exists():
        return link
    pages: dict[str, str] = json.loads(SITE_PAGES.read_text(encoding="utf-8"))
    path, sign, heading = link.partition("#")
    page = pages.get(PurePosixPath(path).name)
    return page + sign + slug(heading) if page else pages[""]
