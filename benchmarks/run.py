"""Run every benchmark, or those named, and print each figure beside its target. Exit 1 on a miss."""

import importlib
import sys
from pathlib import Path


def main(names: list[str]) -> int:
    scripts = sorted(Path(__file__).parent.glob("*.py"))
    known = [path.stem for path in scripts if "\ndef run(" in path.read_text("utf-8")]
    if unknown := set(names) - set(known):
        sys.exit(f"no benchmark {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
    missed = False
    for name in names or known:
        for result in importlib.import_module(name).run():
            bounds = ((">=", result.at_least), ("<=", result.at_most))
            target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)
            verdict = "MISSED" if not result.met else "ok" if target else ""
            figure = f"{result.value:9.2f} {result.unit:4}"
            print(f"{name:8} {result.name:72} {figure} {target:16} {verdict}", flush=True)
            missed |= not result.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
