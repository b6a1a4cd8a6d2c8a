"""Build the wheel, install it away from the checkout and its lock file, and fire a shot in it.

python -m tests.installed UV
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.terminal import Terminal

POSIX = os.name == "posix"


def main(uv):
    uv = Path(shutil.which(uv)).resolve()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([uv, "build", "--quiet", "--out-dir", folder], check=True)
        (wheel,) = Path(folder).glob("*.whl")
        venv = Path(folder, "venv")
        for step in (["venv", "-p", sys.executable, venv], ["pip", "install", "-p", venv, wheel]):
            subprocess.run([uv, *step, "--quiet"], check=True, cwd=folder)
        command = [venv / ("bin" if POSIX else "Scripts") / "battleship", "play", "--shots", "9"]
        home = {"BATTLESHIP_HOME": folder}
        if POSIX:
            with Terminal(command, env=home, cwd=folder) as terminal:
                terminal.wait_for("9 of 9 shots left")
                terminal.send("\r")
                terminal.wait_for("8 of 9 shots left")
                terminal.send("?")
                terminal.wait_for("Sink 4 hidden ships")
                terminal.drain(0.5)  # or the second key would be dropped as a repeat
                terminal.send("?s")
                terminal.wait_for("Choose a game")
                terminal.send("d")  # this screen reads its style sheet only now
                terminal.wait_for("0 of 6 done")
                terminal.send("q")
                assert terminal.wait_for_exit() == 0
        else:
            played = subprocess.check_output(command, input=b"A1\n", env=os.environ | home)
            assert b"Shots left: 8" in played
    print(f"{wheel.name} installs and plays.")


if __name__ == "__main__":
    main(sys.argv[1])
