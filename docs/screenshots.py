"""Make docs/images/ from the real app on a pty: `make screenshots`.

python -m docs.screenshots [NAME ...]
"""

import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

from tests.terminal import BATTLESHIP, Terminal


def calls(cells):
    return "".join(f"/{cell}\r" for cell in cells.split())


PAUSE = "\0"  # among the keys: wait until the screen is still
OPENING = calls("e4 c7 f7 d9 e8 d8 c8 b8 f8 g3 b4 h6 i6 j6 e9 d10 b2")
# The arguments, the keys, and what shows when the screen is ready.
STILLS = {
    "setup": ("", "", "Strong play wins"),
    "play": ("play classic --seed 1", OPENING + "l", "17 shots made"),
    "coach": ("play classic --seed 1", OPENING + "mmi", "Hint: "),
    "duel": ("play classic --vs expert --seed 8", "\r" + OPENING, "B2  "),
    "review": ("play classic --seed 1 --shots 17", PAUSE.join([OPENING, "v", "w"]), "Key moment"),
    "result": ("play classic --seed 1 --shots 17", OPENING, "for mistakes"),
    "lesson": ("train --lesson 5", "", "This saves"),
    "paper": ("paper classic", "e5 miss\rc3 hit\rc4 hit\rc5 sunk 3\rg7 miss\rh2 hit\r", "H2 hit. "),
    "puzzle": ("puzzle --level hard --seed 8", "=" + "i" * 12, "Suppose"),
}

FILM_SEED = 1  # of the deal, which `battleship deal --seed 1 --open` shows
# The keys, and the seconds for which the film rests once the screen is still.
FILM = [
    ("", 1.8),
    ("\r", 0.8),
    *((calls(cell), 0.3) for cell in ("c7", "g2", "j8", "d9", "i8")),
    (calls("i9"), 0.8),
    *((calls(cell), 0.2) for cell in ("h7", "b3", "a3")),
    (calls("c3"), 0.8),
    *((calls(cell), 0.2) for cell in ("f5", "e5", "d5", "g5")),
    (calls("h5"), 3.5),
]
FILM_ENDS_ON = "Victory"

WIDTH, HEIGHT = 12, 24  # of a character, in pixels
# A font's own blocks leave seams between the cells, so they are drawn as rectangles:
# left, top, right and bottom, in eighths of a character.
QUADRANTS = [(0, 0, 4, 4), (4, 0, 8, 4), (0, 4, 4, 8), (4, 4, 8, 8)]
BLOCKS = {
    **{
        char: [box for bit, box in enumerate(QUADRANTS) if bits >> bit & 1]
        for bits, char in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")
    },
    **{char: [(0, 7 - at, 8, 8)] for at, char in enumerate("▁▂▃▄▅▆▇")},
    **{char: [(0, 0, at + 1, 8)] for at, char in enumerate("▏▎▍▌▋▊▉")},
    "▔": [(0, 0, 8, 1)],
    "▕": [(7, 0, 8, 8)],
}
SQUARES = {"🟦": "#2f7fd6", "🟧": "#f4900c", "🟥": "#dd2e44"}
SHADES = {"░": 64, "▒": 128, "▓": 192}

# The setup screen has no field for a seed, so the film's game is dealt with one from here.
SEEDED = """
import sys
from dataclasses import replace
from battleship_textual.cli import main
from battleship_textual.session.game.choices import Choices
deal = Choices.deal
Choices.deal = lambda choices: deal(replace(choices, seed=int(sys.argv[1])))
main([])
"""
BETWEEN_FRAMES, STILL_AFTER = 0.025, 0.5  # seconds of silence


@cache
def shape(char, bold):
    """Where a character has ink."""
    mask = Image.new("L", (WIDTH, HEIGHT), SHADES.get(char, 0))
    if char in BLOCKS:
        for box in BLOCKS[char]:
            sides = zip(box, mask.size * 2, strict=True)
            mask.paste(255, tuple(round(eighths * side / 8) for eighths, side in sides))
    elif char not in SHADES:
        font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 20)
        ImageDraw.Draw(mask).text((0, 0), char, 255, font)
    return mask


def photograph(screen):
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    squares = []
    for row in range(screen.lines):
        for column in range(screen.columns):
            char, x, y = screen.buffer[row][column], column * WIDTH, row * HEIGHT
            ink, paper = (char.bg, char.fg) if char.reverse else (char.fg, char.bg)
            box = (x, y, x + WIDTH, y + HEIGHT)
            image.paste(f"#{paper}", box)
            if char.data in SQUARES:  # two characters wide, and the font has none
                squares.append((SQUARES[char.data], (x + 1, y + 1, x + HEIGHT - 1, y + HEIGHT - 1)))
            elif char.data.strip():
                image.paste(f"#{ink}", box, shape(char.data, char.bold))
            if char.strikethrough:
                image.paste(f"#{ink}", (x, y + HEIGHT // 2, x + WIDTH, y + HEIGHT // 2 + 2))
    for colour, box in squares:
        image.paste(colour, box)
    return image


@contextmanager
def running(command):
    with tempfile.TemporaryDirectory() as home:
        settings = {"BATTLESHIP_HOME": home, "TEXTUAL_THEME": "", "TEXTUAL_ANIMATIONS": "full"}
        with Terminal(command, env=settings) as terminal:
            terminal.wait_for("q Quit")
            yield terminal


def take_still(path, arguments, keys, ready):
    with running([*BATTLESHIP, *arguments.split()]) as terminal:
        for at, burst in enumerate(keys.split(PAUSE)):
            terminal.drain(2 if at else 0)
            terminal.send(burst)
        terminal.wait_for(ready)
        # A puzzle's clock ticks, so its screen is never still for a whole second.
        terminal.drain(STILL_AFTER if arguments.startswith("puzzle") else 3)
        photograph(terminal.screen).save(path, optimize=True)


def record():
    """Play FILM. Returns what was written for each frame, with the seconds that it shows for."""
    frames = []
    with running([sys.executable, "-c", SEEDED, FILM_SEED]) as terminal:
        terminal.drain(3)
        for keys, rest in FILM:
            terminal.send(keys)
            ends = []
            while terminal.read(10 if keys and not ends else STILL_AFTER):
                terminal.drain(BETWEEN_FRAMES)
                ends.append((len(terminal.output), time.perf_counter()))
            frames += [(end, later - at) for (end, at), (_, later) in pairwise(ends)]
            frames.append((len(terminal.output), rest))
        terminal.wait_for(FILM_ENDS_ON)
    starts = pairwise([(0, 0), *frames])
    return [(bytes(terminal.output[start:end]), seconds) for (start, _), (end, seconds) in starts]


def take_film(path):
    """The frames are drawn after the game, so that drawing them cannot make it drop any."""
    screen = pyte.Screen(80, 24)
    stream, images, durations = pyte.ByteStream(screen), [], []
    for written, seconds in record():
        stream.feed(written)
        if any("q Quit" in line for line in screen.display):  # or a screen is still being built
            images.append(photograph(screen))
            durations.append(max(20, round(1000 * seconds, -1)))
    # With one palette for all, a frame need hold only what has changed.
    sheet = Image.new("RGB", (images[0].width, images[0].height * len(images)))
    for at, image in enumerate(images):
        sheet.paste(image, (0, at * image.height))
    commonest = sorted(sheet.getcolors(1 << 24), reverse=True)[:255]
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for _, colour in commonest for level in colour])
    sheet = sheet.quantize(palette=palette, dither=Image.Dither.NONE)
    width, height = images[0].size
    first, *rest = (sheet.crop((0, y, width, y + height)) for y in range(0, sheet.height, height))
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def main():
    folder = Path(__file__).with_name("images")
    folder.mkdir(exist_ok=True)
    for name in sys.argv[1:] or [*STILLS, "game"]:
        if name == "game":
            take_film(folder / "game.gif")
        else:
            take_still(folder / f"{name}.png", *STILLS[name])


if __name__ == "__main__":
    main()
