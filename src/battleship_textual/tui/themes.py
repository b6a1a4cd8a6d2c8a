"""The two themes. The style sheets use these colours by name, and no others."""

from textual.theme import Theme

# Each colour at night and by day.
_COLOURS = {
    "muted": ("#8fa9c2", "#4a6178"),
    "rule": ("#2b4a68", "#b3c6d6"),
    "sea": ("#164a78", "#a9d3f2"),
    "sea-shade": ("#123f68", "#99c8ec"),
    "sea-hover": ("#2569a3", "#7db9e8"),
    "sea-ink": ("#8dbbe3", "#24557f"),
    "miss": ("#0f2740", "#e0ebf4"),
    "miss-ink": ("#a5dcff", "#14568a"),
    "splash": ("#bfe7ff", "#1d6fb3"),
    "fire": ("#f2711c", "#f58a3c"),
    "fire-ink": ("#ff9b54", "#ad4300"),
    "blast": ("#fff3b0", "#ffe14d"),
    "wreck": ("#8a2430", "#8f2531"),
    "wreck-ink": ("#ff8f9a", "#a31d2c"),
    "hull": ("#a9b6c3", "#4d5b69"),
    "cursor": ("#ffd75f", "#ffcf33"),
    "pin": ("#7ee0b0", "#0b7048"),
    "dark": ("#0a1622", "#0a1622"),
    "light": ("#fff4f0", "#fff4f0"),
    "heat-1": ("#1b3a66", "#cfe0f5"),
    "heat-2": ("#43408c", "#cbc3f0"),
    "heat-3": ("#7a3f9c", "#d5a3e3"),
    "heat-4": ("#b03d8c", "#ee86bd"),
    "heat-5": ("#ff8fb3", "#b3206b"),
    "bar": ("#122a42", "#d7e4ef"),
    "input-selection-background": ("#2569a3", "#99c8ec"),
}

NIGHT = Theme(
    name="night",
    dark=True,
    background="#0a1622",
    surface="#0f2235",
    panel="#1a3856",
    foreground="#dfeaf5",
    primary="#63bcff",
    accent="#ffd75f",
    success="#7ee0b0",
    warning="#ffd75f",
    error="#ff8f9a",
    variables={name: night for name, (night, _) in _COLOURS.items()},
)

DAY = Theme(
    name="day",
    dark=False,
    background="#f6f9fc",
    surface="#e8f0f7",
    panel="#cfdfec",
    foreground="#13263a",
    primary="#0d5c9e",
    accent="#8a4b00",
    success="#0b7048",
    warning="#8a4b00",
    error="#a31d2c",
    variables={name: day for name, (_, day) in _COLOURS.items()},
)
