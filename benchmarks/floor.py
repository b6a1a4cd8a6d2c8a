"""The least a Textual app can be: one Label, which a key changes."""

from textual.app import App, ComposeResult
from textual.widgets import Label


class Floor(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        yield Label("floor")

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(Label).update(f"floor {self.presses}")


if __name__ == "__main__":
    Floor().run()
