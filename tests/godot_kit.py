"""Running real Godot, without a window, on projects that have the add-on."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ADD_ON = ROOT / "integrations" / "godot" / "addons" / "modwright"
PROJECT = """config_version=5

[application]
config/name="test"

[debug]
gdscript/warnings/directory_rules={"res://addons": 1}
gdscript/warnings/untyped_declaration=2
"""
ERROR_LINE = re.compile(r"^(SCRIPT |USER )?ERROR", re.MULTILINE)


def find_godot():
    """The program's path, or None if it is neither on the PATH nor fetched."""
    found = subprocess.run([sys.executable, ROOT / ".ci" / "godot.py", "--no-fetch"], capture_output=True)
    return None if found.returncode else Path(os.fsdecode(found.stdout.strip()))


@dataclass
class Godot:
    program: Path
    home: Path
    """Holds the editor's settings and `user://`."""

    @property
    def environment(self):
        folders = {f"XDG_{name}_HOME": str(self.home / name.lower()) for name in ("DATA", "CONFIG", "CACHE")}
        return {**os.environ, **folders}

    def project(self, folder, *sources):
        """A new project with the add-on, and with copies of these files and folders."""
        shutil.copytree(ADD_ON, folder / "addons" / "modwright")
        (folder / "project.godot").write_text(PROJECT, "utf-8")
        for source in sources:
            copy = shutil.copytree if source.is_dir() else shutil.copy
            copy(source, folder / source.name)
        self.import_project(folder)
        return folder

    def import_project(self, folder):
        """Scripts know each other's class names only after this."""
        self.run(folder, "--import")

    def script(self, project, script, *args):
        """The JSON that a script prints as it starts. Godot then quits, also if the script has failed."""
        return json.loads(self.run(project, "--quit", "--script", script, "--", *args))

    def run(self, project, *args, timeout=300):
        """What Godot prints. It goes on after an error in a script, so any error line fails the test."""
        command = [self.program, "--headless", "--no-header", "--path", project, *args]
        result = subprocess.run(
            command,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )
        report = f"Godot ended with {result.returncode}:\n{result.stderr[:4000]}\n{result.stdout[-2000:]}"
        assert result.returncode == 0, report
        assert not ERROR_LINE.search(result.stderr), report
        return result.stdout
