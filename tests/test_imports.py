"""Imports point one way, and the heavy libraries load only where they are used."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import battleship_textual

PACKAGE = Path(battleship_textual.__file__).parent
BELOW_SESSION = {"engine", "odds", "storage"}
MAY_IMPORT = {
    "guessing": set(),
    "engine": set(),
    "odds": {"engine", "numpy"},
    "storage": {"engine", "platformdirs"},
    "session": BELOW_SESSION,
    "plain": {*BELOW_SESSION, "session", "rich"},
    "tui": {*BELOW_SESSION, "session", "rich", "textual"},
    "cli": {*BELOW_SESSION, "session", "plain", "tui", "rich", "__version__"},
    "__init__": {"engine", "guessing"},
    "__main__": {"cli"},
}


def imported(path):
    """The parts of this package, and the other libraries, that a file imports."""
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = alias.name
                if isinstance(node, ast.ImportFrom):
                    name = f"{resolve_name('.' * node.level + (node.module or ''), package)}.{name}"
                top = name.removeprefix("battleship_textual.").partition(".")[0]
                if top not in sys.stdlib_module_names:
                    yield top


def test_imports_point_one_way():
    found = {}
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        found.setdefault(part, set()).update(set(imported(path)) - {part})
    assert found.keys() == MAY_IMPORT.keys()
    assert {"textual", "session"} <= found["tui"]
    assert {
        part: names - MAY_IMPORT[part] for part, names in found.items() if names - MAY_IMPORT[part]
    } == {}


@pytest.mark.parametrize(
    ("code", "unloaded"),
    [
        ("import battleship_textual", {"textual", "numpy", "rich", "sqlite3"}),
        ("main(['--help'])", {"textual", "numpy"}),
        ("main(['--version'])", {"textual", "numpy"}),
        ("main(['play', '--vs', 'normal'])", {"textual", "numpy"}),
        ("import battleship_textual.tui.app, battleship_textual.tui.screens.setup", {"numpy"}),
    ],
)
def test_what_is_not_needed_is_not_loaded(code, unloaded):
    program = (
        "import atexit, sys; atexit.register(lambda: print('\\n', *sys.modules))\n"
        f"{'from battleship_textual.cli import main; ' if 'main' in code else ''}{code}"
    )
    output = subprocess.check_output([sys.executable, "-c", program], input="A1\n", text=True)
    loaded = set(output.splitlines()[-1].split())
    assert "battleship_textual" in loaded
    assert not loaded & unloaded


def test_the_library_offers_these_names():
    assert set(battleship_textual.__all__) == {
        *("GAMES", "Rules", "Ship", "fleet_of", "deal", "Game", "View", "Shot", "Answer"),
        *("BattleshipError", "RulesError", "ShotError", "Sinking", "battleship"),
    }
