"""Draw every scene of the app on contact sheets in gallery/: `make gallery`.

python -m docs.gallery [--size 80x24] [--theme day] [PATTERN ...]
"""

import argparse
import asyncio
import os
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

from battleship_textual.storage.database import Database
from docs.screenshots import photograph
from tests.scenes import SCENES, staged

FOLDER = Path(__file__).parents[1] / "gallery"
# For each size of terminal: the width of a character in pixels, and the scenes across a sheet.
SIZES = {"76x20": (8, 3), "80x24": (8, 3), "120x35": (8, 2), "200x55": (5, 2)}
PATIENCE = 120  # seconds for a scene, so that one that has crashed cannot hang the gallery
THEMES = ["night", "day"]
SHEET_HEIGHT, GAP, CAPTION = 1900, 12, 24


def shoot(ui):
    """The app's picture, as a terminal would show it."""
    screen = pyte.Screen(*ui.app.size)
    pyte.Stream(screen).feed("\r\n".join(strip.render(ui.app.console) for strip in ui.picture))
    return photograph(screen)


async def visit(name, database, sizes, themes):
    pictures = {}
    async with staged(SCENES[name], database, (80, 24)) as ui:
        for theme in themes:
            ui.app.theme = theme
            for size in sizes:
                columns, rows = map(int, size.split("x"))
                await ui.resize(columns, rows)
                width = SIZES[size][0]
                pictures[size, theme] = shoot(ui).resize((columns * width, rows * width * 2))
    return pictures


def draw_scene(name, sizes, themes):
    """The scene's picture for each size and theme."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Database(Path(folder, "home", "battleship.db"))) as database,
    ):
        return asyncio.run(asyncio.wait_for(visit(name, database, sizes, themes), PATIENCE))


def sheets(pictures, across):
    """Contact sheets of these pictures, each under its name."""
    named, font = list(pictures.items()), ImageFont.truetype("DejaVuSansMono-Bold.ttf", 16)
    width, height = named[0][1].width + GAP, named[0][1].height + CAPTION + GAP
    most = across * (SHEET_HEIGHT // height)
    for first in range(0, len(named), most):
        some = named[first : first + most]
        rows = -(-len(some) // across)
        sheet = Image.new("RGB", (min(across, len(some)) * width, rows * height), "#777777")
        for at, (name, picture) in enumerate(some):
            x, y = at % across * width + GAP // 2, at // across * height + GAP // 2
            ImageDraw.Draw(sheet).text((x, y), name, "white", font)
            sheet.paste(picture, (x, y + CAPTION))
        yield sheet


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help="scene names, such as 'duel*'")
    parser.add_argument("--size", action="append", choices=SIZES)
    parser.add_argument("--theme", action="append")
    wishes = parser.parse_args()
    sizes, themes = wishes.size or list(SIZES)[1:], wishes.theme or THEMES
    names = [name for name in SCENES if any(fnmatch(name, wish) for wish in wishes.patterns)]
    os.environ.setdefault("COLORTERM", "truecolor")
    with ProcessPoolExecutor() as pool:
        drawn = list(pool.map(partial(draw_scene, sizes=sizes, themes=themes), names))
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    for size, theme in drawn[0]:
        pictures = {name: each[size, theme] for name, each in zip(names, drawn, strict=True)}
        for number, sheet in enumerate(sheets(pictures, SIZES[size][1]), 1):
            sheet.save(FOLDER / f"{size}-{theme}-{number:02}.png")
    print(f"{len(names)} scenes are drawn in {FOLDER}.")


if __name__ == "__main__":
    main()
