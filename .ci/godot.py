"""Find Godot for the tests, fetching Debian's build if need be. It changes nothing of the system.

python .ci/godot.py             print the program's path, fetching it first if there is none
python .ci/godot.py --no-fetch  the same, but fail if there is none
python .ci/godot.py -- ARGS...  run it

A `godot` on the PATH is used as it is. The download stays in ~/.cache/modwright/godot until you delete it.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "modwright" / "godot"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
# Debian's unstable suite needs a newer C library than the machine's, so it brings its own loader.
LAUNCHER = """#!/bin/sh
tree="$(dirname "$(readlink -f "$0")")/tree"
libraries="$tree/{libraries}"
exec "$tree/{loader}" --argv0 "$0" --library-path "$libraries:$libraries/pulseaudio" "$tree/{program}" "$@"
"""


def find() -> Path | None:
    found = shutil.which("godot") or shutil.which("godot", path=CACHE)
    return Path(found) if found else None


def debian_mirror() -> str:
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    if shutil.which("apt-get"):
        for address in subprocess.check_output(command, text=True).split():
            if address.rstrip("/").endswith("/debian"):
                return address
    sys.exit("This machine's apt settings name no Debian mirror. Put Godot 4 on the PATH as `godot`.")


def download(state: Path) -> list[Path]:
    """Godot's package and all that it depends on. apt keeps its state in the folder given."""
    for folder in ("lists/partial", "cache/archives/partial", "empty"):
        (state / folder).mkdir(parents=True)
    (state / "status").touch()
    (state / "sources.list").write_text(
        f"deb [signed-by={KEYRING}] {debian_mirror()} unstable main\n", "utf-8"
    )
    settings = {
        "Dir::State": state,
        "Dir::State::lists": state / "lists",
        "Dir::State::status": state / "status",
        "Dir::Cache": state / "cache",
        "Dir::Etc::sourcelist": state / "sources.list",
        "Dir::Etc::sourceparts": state / "empty",
        "Dir::Etc::preferencesparts": state / "empty",
        "Acquire::Languages": "none",
        "Acquire::Retries": 3,
    }
    # The machine's hooks, such as a container's clean-up, act on the system's own folders.
    hooks = ("APT::Update::Pre-Invoke", "APT::Update::Post-Invoke", "APT::Update::Post-Invoke-Success")
    (state / "apt.conf").write_text("".join(f"#clear {hook};\n" for hook in hooks), "utf-8")
    apt = ["apt-get", "-qq", "--config-file", str(state / "apt.conf")]
    apt += [f"--option={name}={value}" for name, value in settings.items()]
    subprocess.run([*apt, "update"], check=True, stdout=sys.stderr)
    install = ["install", "--yes", "--download-only", "--no-install-recommends", "godot"]
    subprocess.run([*apt, *install], check=True, stdout=sys.stderr)
    return sorted((state / "cache/archives").glob("*.deb"))


def fetch() -> Path:
    print("Fetching Godot ...", file=sys.stderr, flush=True)
    CACHE.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE.parent) as scratch:
        tree = Path(scratch, "ready", "tree")
        tree.mkdir(parents=True)
        for package in download(Path(scratch, "apt")):
            subprocess.run(["dpkg-deb", "-x", package, tree], check=True)
        loader = next(tree.glob("usr/lib/*/ld-linux*")).relative_to(tree)
        program = next(tree.glob("usr/*/godot")).relative_to(tree)
        launcher = tree.parent / "godot"
        launcher.write_text(LAUNCHER.format(loader=loader, libraries=loader.parent, program=program), "utf-8")
        launcher.chmod(0o755)
        # It appears whole or not at all, and another run may have been quicker.
        if not CACHE.exists():
            tree.parent.rename(CACHE)
    return CACHE / "godot"


def main(args: list[str]) -> None:
    if args == ["--no-fetch"]:
        print(find() or sys.exit("Godot is not on the PATH, and has not been fetched."))
    elif not args:
        print(find() or fetch())
    elif args[0] == "--":
        sys.exit(subprocess.call([find() or fetch(), *args[1:]]))
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
