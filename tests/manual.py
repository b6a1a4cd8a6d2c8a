"""The example bots in docs/library.md, for a test and a benchmark."""

import re
from pathlib import Path


def manual_bots():
    """Return the source of the simple bot, and of the one that beats `normal`."""
    page = (Path(__file__).parents[1] / "docs" / "library.md").read_text("utf-8")
    first, last = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    return first, last
