"""Our two themes. The sea's own colours are in `board/art.py`, and go with any theme."""

from textual.theme import Theme

NIGHT = Theme(
    name="night",
    dark=True,
    background="#0a1622",
    surface="#0f2235",
    panel="#172d47",
    foreground="#dfeaf5",
    primary="#4aa8f0",
    secondary="#2a6ba3",
    accent="#ffd75f",
    success="#5fd79b",
    warning="#ff8a24",
    error="#f0505f",
    variables={"footer-background": "#0f2235", "text-warning": "#ffa24d", "text-error": "#ff7d88"},
)

DAY = Theme(
    name="day",
    dark=False,
    background="#f6f9fc",
    surface="#e8f0f7",
    panel="#d3e1ed",
    foreground="#13263a",
    primary="#1668ad",
    secondary="#6ba3d3",
    accent="#a35a00",
    success="#12875a",
    warning="#d9600a",
    error="#c22d3e",
)
