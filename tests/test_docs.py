"""The manual is true. Its Python examples run as doctests; the rest is tried here."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import battleship_textual
from tests.games import posix_only, run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_a_new_game_takes_one_new_value(tmp_path):
    copy = tmp_path / "battleship_textual"
    shutil.copytree(Path(battleship_textual.__file__).parent, copy)
    presets = copy / "engine" / "presets.py"
    (example,) = blocks("docs/internals/architecture.md", "python")
    source = presets.read_text("utf-8").replace("\nRUSSIAN = ", f"\n{example}\nRUSSIAN = ")
    presets.write_text(source.replace("RUSSIAN)", "RUSSIAN, BLITZ)"), "utf-8")

    def blitz(*arguments, typed=""):
        result = run(*arguments, typed=typed, env={"PYTHONPATH": str(tmp_path)})
        assert result.stderr.strip() in (b"", b"This game sets no record: it is assisted.")
        return result.stdout.decode()

    code = blitz("deal", "blitz").strip()
    assert "Hint: " in blitz("play", "--code", code, typed="G7\nhint\n")
    assert re.search(r"Blitz 7x7.*Shots left: 19", blitz("resume"), re.DOTALL)
    assert "The computer fires at" in blitz("play", "blitz", "--vs", "expert", typed="A1\n")


@posix_only
def test_the_shell_examples_run(tmp_path):
    script = "".join(blocks("docs/command-line.md", "sh"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    output = subprocess.check_output(
        ["bash", "-ec", script], input="", text=True, cwd=tmp_path, env=os.environ | {"PATH": path}
    )
    assert output.count("Type help for the rules") == script.count("battleship play") > 4


@pytest.mark.parametrize(
    "transcript", blocks("docs/command-line.md", "console"), ids=["odds", "brief"]
)
def test_the_transcripts_are_what_the_program_prints(transcript):
    command, *lines = transcript.splitlines()
    prompt = "Call a cell: "
    typed = "".join(f"{line.removeprefix(prompt)}\n" for line in lines if line.startswith(prompt))
    printed = run(*command.split()[2:], typed=typed).stdout.decode().splitlines()
    shown = [line for line in lines if line != "..." and not line.startswith(prompt)]
    assert [line for line in printed if line in shown] == shown


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    for page in PAGES[1:]:
        assert f"]({page.relative_to(ROOT).as_posix()}) |" in readme


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_s_animation_is_under_a_megabyte():
    film = (ROOT / "docs" / "images" / "game.gif").read_bytes()
    assert film.startswith(b"GIF89a")
    assert len(film) < 1_000_000
