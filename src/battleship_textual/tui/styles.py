"""Where the style sheets are: one for each folder of this package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel holds them inside the package; a checkout has them at its top.
STYLES = _PACKAGE / "styles" if (_PACKAGE / "styles").is_dir() else _PACKAGE.parents[1] / "styles"
