"""Make docs/images/ from the real app on a pty: `make screenshots`."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.terminal import BATTLESHIP, Terminal

WIDTH, HEIGHT = 12, 24  # of a character, in pixels
# The quarters that each block character fills. A font's own leave seams between the cells.
QUARTERS = {
    "█": "0123",
    "▀": "01",
    "▄": "23",
    "▌": "02",
    "▐": "13",
    "▘": "0",
    "▝": "1",
    "▖": "2",
    "▟": "123",
    "▙": "023",
    "▛": "012",
}
EIGHTHS = "▁▂▃▄▅▆▇"


def calls(cells):
    return "".join(f"/{cell}\r" for cell in cells.split())


OPENING = calls("e4 c7 f7 d9 e8 d8 c8 b8 f8 g3 b4 h6 i6 j6 e9 d10 b2")
# The arguments, the keys, and what shows when the screen is ready.
SCENES = {
    "play": ("play classic --seed 1", OPENING + "l", "17 made"),
    "setup": ("", "", "half with"),
    "coach": ("play classic --seed 1", OPENING + "mi", "Hint: "),
    "duel": ("play classic --vs expert --seed 8", "\r" + OPENING, "B2  "),
    "review": ("play classic --seed 1 --shots 17", OPENING + "v" + "l" * 9, " shots  "),
}


def photograph(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 20) for face in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    draw = ImageDraw.Draw(image)

    def fill(x, y, width, height, colour):
        draw.rectangle((x, y, x + width - 1, y + height - 1), f"#{colour}")

    for row in range(screen.lines):
        for column in range(screen.columns):
            char, x, y = screen.buffer[row][column], column * WIDTH, row * HEIGHT
            fill(x, y, WIDTH, HEIGHT, char.bg)
            if char.data in QUARTERS:
                for down, across in (divmod(int(q), 2) for q in QUARTERS[char.data]):
                    left, top = x + across * WIDTH // 2, y + down * HEIGHT // 2
                    fill(left, top, WIDTH // 2, HEIGHT // 2, char.fg)
            elif char.data in EIGHTHS:
                bar = (EIGHTHS.index(char.data) + 1) * HEIGHT // 8
                fill(x, y + HEIGHT - bar, WIDTH, bar, char.fg)
            elif char.data != " ":
                draw.text((x, y), char.data, f"#{char.fg}", fonts[char.bold])
    return image


def main():
    folder = Path(__file__).with_name("images")
    folder.mkdir(exist_ok=True)
    for name, (arguments, keys, ready) in SCENES.items():
        with (
            tempfile.TemporaryDirectory() as home,
            Terminal([*BATTLESHIP, *arguments.split()], env={"BATTLESHIP_HOME": home}) as terminal,
        ):
            terminal.wait_for("q Quit")
            terminal.send(keys)
            terminal.wait_for(ready)
            terminal.drain(3)
            photograph(terminal.screen).save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
