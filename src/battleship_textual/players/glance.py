"""The old home of this name. Import it from `odds.evidence`."""

from ..odds.evidence import covered

__all__ = ["covered"]
