"""The shape of the source: which way imports point, what stays private, and what loads when.

Each checker takes source code by module name and lists its faults, so samples can show it failing.
"""

import ast
import subprocess
import sys
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import pytest

import battleship_textual

PACKAGE = "battleship_textual"
# A part may import the layers after its own, and not its neighbours in a layer.
ORDER = """
    __main__ > cli > tui line_mode > session > storage coach > players > odds puzzle boardfile
    > engine
"""
LAYERS = [set(layer.split()) for layer in ORDER.split(">")]
MAY_IMPORT = {
    **{part: set().union(*LAYERS[at + 1 :]) for at, parts in enumerate(LAYERS) for part in parts},
    "__init__": {"engine", "guessing", "library"},
    "library": {"coach", "engine", "odds", "players"},
    "guessing": set(),
}
MAY_ALSO_IMPORT = {
    "cli": {"rich", "__version__", "library"},
    "tui": {"rich", "textual"},
    "line_mode": {"rich"},
    "storage": {"platformdirs"},
    "odds": {"numpy"},
}
ROOT = Path(battleship_textual.__file__).parent
SHARED = {"board", "common", "patches"}
SCREENS = {path.parent.name for path in ROOT.glob("tui/*/__init__.py")} - SHARED
# Python documents these, in spite of their underscore.
DOCUMENTED = {"_current_frames", "_replace", "_asdict", "_make", "_fields", "_field_defaults"}


def read(folder):
    """Parse each file under a folder. A package's own module is named `package.__init__`."""
    return {
        ".".join(path.relative_to(folder.parent).with_suffix("").parts): ast.parse(
            path.read_bytes()
        )
        for path in sorted(folder.rglob("*.py"))
    }


def sample(files):
    return {f"{PACKAGE}.{name}": ast.parse(code) for name, code in files.items()}


SOURCE = read(ROOT)
TESTS = read(Path(__file__).parent)


def imports(module, tree):
    """Yield the local and the full name of each import, late and typing-only ones included."""

    def resolved(name):
        return resolve_name(name, module.rpartition(".")[0])

    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from ((alias.asname or alias.name, alias.name) for alias in names)
            case ast.ImportFrom(origin, names, level):
                origin = resolved("." * level + (origin or ""))
                yield from ((each.asname or each.name, f"{origin}.{each.name}") for each in names)
            case ast.Call(function, [ast.Constant(str(name)), *_]):
                if ast.unparse(function).endswith("import_module"):
                    yield None, resolved(name)


@cache
def known_imports(module, tree):
    return list(imports(module, tree))


def edges(modules):
    return [
        (module, name)
        for module, tree in modules.items()
        for _, name in known_imports(module, tree)
    ]


def part_of(name, package=PACKAGE):
    """Name what lies just under the package, or else the other library."""
    return name.removeprefix(f"{package}.").partition(".")[0]


def imports_out_of_order(modules):
    faults = []
    for module, name in edges(modules):
        part = part_of(module)
        allowed = {part, *MAY_IMPORT[part], *MAY_ALSO_IMPORT.get(part, ())}
        if part_of(name) not in allowed | sys.stdlib_module_names:
            faults.append(f"{module} imports {name}")
    return faults


def import_cycle(modules):
    graph = TopologicalSorter()
    for module, name in edges(modules):
        origin = name.rpartition(".")[0]
        candidates = name, f"{name}.__init__", origin, f"{origin}.__init__"
        if target := next((each for each in candidates if each in modules), None):
            graph.add(module, target)
    try:
        graph.prepare()
    except CycleError as error:
        return error.args[1]
    return []


def imports_of_another_screen(modules):
    tui = f"{PACKAGE}.tui"
    return [
        f"{module} imports {name}"
        for module, name in edges(modules)
        if part_of(module, tui) in SCREENS | SHARED
        and part_of(name, tui) in SCREENS - {part_of(module, tui)}
    ]


def imports_of_benchmarks(modules):
    return [
        f"{module} imports {name}"
        for module, name in edges(modules)
        if part_of(name) == "benchmarks"
    ]


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in DOCUMENTED


def members(node):
    """Name what a class defines, in its body or on `self`."""
    names = {getattr(each, "name", "") for each in node.body}
    for each in node.body:
        if isinstance(each, ast.Assign | ast.AnnAssign):
            names.update(map(ast.unparse, getattr(each, "targets", None) or [each.target]))
    for each in ast.walk(node):
        match each:
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                names.add(name)
    return names


def textual_bases(module, node, modules):
    """Yield the Textual classes that a class inherits from, directly or through our own."""
    known = dict(known_imports(module, modules[module]))
    for base in node.bases:
        written = ast.unparse(base).partition("[")[0]
        head, dot, rest = written.partition(".")
        full = known[head] + dot + rest if head in known else written if dot else f"{module}.{head}"
        origin, _, name = full.rpartition(".")
        if part_of(origin) == "textual":
            yield getattr(import_module(origin), name)
        elif origin in modules:
            for parent in classes(modules[origin]):
                if parent.name == name:
                    yield from textual_bases(origin, parent, modules)


def classes(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]


def has_member(base, name):
    """Say whether a class has this attribute, or sets it on its instances in `__init__`."""
    makers = (getattr(vars(each).get("__init__"), "__code__", None) for each in base.__mro__)
    return hasattr(base, name) or any(name in code.co_names for code in makers if code)


def private_names(modules):
    """List the uses of other people's private names outside tui/patches."""
    checked = {name: tree for name, tree in modules.items() if ".tui.patches." not in name}
    ours = {name for tree in checked.values() for node in classes(tree) for name in members(node)}
    faults = [
        f"{module} imports {name}"
        for module, name in edges(checked)
        if part_of(name) in ("textual", "asyncio") and any(map(is_private, name.split(".")))
    ]
    for module, tree in checked.items():
        for node in ast.walk(tree):
            match node:
                case ast.Attribute(attr=name) | ast.Call(
                    ast.Name("getattr" | "setattr" | "hasattr"), [_, ast.Constant(str(name)), *_]
                ) if is_private(name) and name not in ours:
                    faults.append(f"{module}:{node.lineno} uses {name}")
                case ast.ClassDef():
                    bases = list(textual_bases(module, node, modules))
                    faults += [
                        f"{module}.{node.name} overrides {name}"
                        for name in sorted(filter(is_private, members(node)))
                        if any(has_member(base, name) for base in bases)
                    ]
    return faults


def swallowed_storage_errors(modules):
    """List where a StorageError is suppressed, or caught without a look at its cause."""
    faults = []
    for module, tree in modules.items():
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Name("suppress")) | ast.ExceptHandler(name=None):
                    caught = node if isinstance(node, ast.Call) else node.type
                    passed_on = any(isinstance(each, ast.Raise) for each in ast.walk(node))
                    if "StorageError" in ast.unparse(caught) and not passed_on:
                        faults.append(f"{module}:{node.lineno}")
    return faults


@pytest.mark.parametrize(
    "checker",
    [
        imports_out_of_order,
        import_cycle,
        imports_of_another_screen,
        private_names,
        swallowed_storage_errors,
    ],
)
def test_the_source_has_no(checker):
    assert f"{PACKAGE}.tui.app" in SOURCE
    assert checker(SOURCE) == []


def test_no_test_imports_a_benchmark():
    assert imports_of_benchmarks(TESTS) == []


@pytest.mark.parametrize("helper", ["tests.driver", "tests.monkey"])
def test_the_app_is_driven_by_public_names(helper):
    assert private_names({helper: TESTS[helper]}) == []


WIDGET = "from textual.widget import Widget\nclass A(Widget):\n  "


@pytest.mark.parametrize(
    ("checker", "files"),
    [
        (imports_out_of_order, {"odds.a": "from ..players import registry"}),
        (imports_out_of_order, {"coach.a": "def f(): from ..storage.games import load"}),
        (imports_out_of_order, {"line_mode.a": "import battleship_textual.tui.app"}),
        (imports_out_of_order, {"engine.a": "import numpy"}),
        (import_cycle, {"a": "from .b import x", "b": "def f(): from . import a"}),
        (import_cycle, {"a": "from .b import x", "b": "if TYPE_CHECKING: from .a import y"}),
        (import_cycle, {"a": "from .b import x", "b": "import_module('.a', __package__)"}),
        (import_cycle, {"p.__init__": "from .a import x", "p.a": "from . import y"}),
        (imports_of_another_screen, {"tui.play.a": "from ..review.screen import x"}),
        (imports_of_another_screen, {"tui.paper.a": "from ..train.screen import x"}),
        (imports_of_another_screen, {"tui.common.a": "from .. import setup"}),
        (imports_of_benchmarks, {"a": "from benchmarks.duels import row"}),
        (private_names, {"tui.a": "from textual._compositor import Compositor"}),
        (private_names, {"tui.a": "from asyncio import _get_running_loop"}),
        (private_names, {"tui.a": "screen._compositor.render()"}),
        (private_names, {"tui.a": "getattr(app, '_driver')"}),
        (private_names, {"tui.a": "app._driver = None"}),
        (private_names, {"tui.a": WIDGET + "def _on_focus(self): pass"}),
        (private_names, {"tui.a": WIDGET + "def f(self): self._running = True"}),
        (
            private_names,
            {"a": WIDGET + "pass", "b": "from .a import A\nclass B(A):\n def _render(self): pass"},
        ),
        (swallowed_storage_errors, {"a": "with suppress(OSError, StorageError): pass"}),
        (swallowed_storage_errors, {"a": "try: f()\nexcept StorageError: pass"}),
    ],
)
def test_a_checker_finds_a_fault(checker, files):
    assert checker(sample(files))


@pytest.mark.parametrize(
    ("checker", "files"),
    [
        (imports_out_of_order, {"cli.a": "import json, rich; from ..engine import game"}),
        (import_cycle, {"p.__init__": "from .a import x", "p.a": "from . import b", "p.b": ""}),
        (
            imports_of_another_screen,
            {"tui.app": "from .play import x", "tui.play.a": "from . import b"},
        ),
        (private_names, {"tui.patches.a": "import textual._compositor; app._driver"}),
        (private_names, {"tui.a": WIDGET + "def _aim(self): self._aim()._replace(x=1)"}),
    ],
)
def test_a_checker_passes_sound_code(checker, files):
    assert checker(sample(files)) == []


@pytest.mark.parametrize(
    ("code", "unloaded"),
    [
        ("import battleship_textual", {"textual", "numpy", "rich", "sqlite3"}),
        ("main(['--help'])", {"textual", "numpy"}),
        ("main(['--version'])", {"textual", "numpy"}),
        ("main(['puzzle', '--solve'])", {"textual", "numpy"}),
        ("main(['play', '--vs', 'normal'])", {"textual", "numpy"}),
        ("import battleship_textual.tui.app, battleship_textual.tui.setup.screen", {"numpy"}),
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
        *("BOTS", "board_text", "chances", "forecast"),
    }
