"""`modwright lsp` over its real pipes, with 200 mods and 10,000 entries. It reads Linux's /proc."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from typing import Any

import modwright
from check import open_ended_base, varied, write_set
from games import RED_LINES, base_with, mixed
from harness import MODWRIGHT, Result, timings


class Client:
    """The least that an editor does. It is this small so that its own time hardly counts."""

    def __init__(self) -> None:
        self.process = subprocess.Popen([*MODWRIGHT, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.count = 0
        self.opened: set[str] = set()
        self.ask("initialize", {"capabilities": {}})
        self.send(method="initialized", params={})

    def send(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait_for(self, is_wanted: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        while True:
            headers = dict(line.split(b":", 1) for line in iter(self.process.stdout.readline, b"\r\n"))
            message = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
            if is_wanted(message):
                return message

    def ask(self, method: str, params: Any) -> Any:
        self.send(id=method, method=method, params=params)
        return self.wait_for(lambda message: message.get("id") == method)["result"]

    def type(self, file: Path, text: str) -> None:
        self.count += 1
        document = {"uri": file.as_uri(), "version": self.count}
        if document["uri"] in self.opened:
            change = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.send(method="textDocument/didChange", params=change)
        else:
            self.opened.add(document["uri"])
            document |= {"languageId": "toml", "text": text}
            self.send(method="textDocument/didOpen", params={"textDocument": document})

    def diagnostics(self) -> list[Any]:
        message = self.wait_for(lambda message: message.get("params", {}).get("version") == self.count)
        return message["params"]["diagnostics"]

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text("utf-8").split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def cpu_seconds(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text("utf-8").split()[0]) / 1e9

    def quit(self) -> None:
        self.ask("shutdown", None)
        self.send(method="exit")
        self.process.communicate()


class Typist:
    """Works on ten files. Each method returns the seconds until the answer, and the server's CPU time."""

    def __init__(self, client: Client, mods: Path, make: Callable[[int], str]) -> None:
        self.client, self.make = client, make
        self.files = [mods / f"mod_{n * 19:04}" / "items.toml" for n in range(10)]
        for file in self.files:
            client.type(file, file.read_text("utf-8"))
        client.diagnostics()

    def edit(self, turn: int) -> tuple[float, float]:
        file = self.files[turn // 5 % 10]
        text = file.read_text("utf-8")
        edited, is_sound = (
            (text.replace('name = "', f'name = "{turn} ', 1), True),
            (text.replace("amount = ", "amuont = ", 1), False),
            (text + "[", False),
            (text + self.make(10_004), True),
            (text, True),
        )[turn % 5]
        start, cpu = time.perf_counter(), self.client.cpu_seconds()
        self.client.type(file, edited)
        assert all(found["severity"] != 1 for found in self.client.diagnostics()) == is_sound
        return time.perf_counter() - start, self.client.cpu_seconds() - cpu

    def complete(self, turn: int, kind: str) -> tuple[float, float]:
        file = self.files[turn // 5 % 10]
        text = file.read_text("utf-8") + f"\n[{kind}.fresh]\n"
        text += (
            "",
            'extends = "',
            'rules = [{ on = "',
            'rules = [{ do = [{ effect = "',
            'rules = [{ when = "',
        )[turn % 5]
        position = {"line": text.count("\n"), "character": len(text.rpartition("\n")[2])}
        start, cpu = time.perf_counter(), self.client.cpu_seconds()
        self.client.type(file, text)
        at = {"textDocument": {"uri": file.as_uri()}, "position": position}
        assert self.client.ask("textDocument/completion", at)["items"]
        taken = time.perf_counter() - start, self.client.cpu_seconds() - cpu
        self.client.type(file, file.read_text("utf-8"))
        self.client.diagnostics()
        return taken


def measure(name: str, root: Path, base: Path, make: Callable[[int], str], kind: str) -> Iterator[Result]:
    mods = write_set(root / "mods", make, 200)
    (root / "modwright.toml").write_text(f'base = "{base}"\nmods = ["mods"]\n', "utf-8")
    # As in a real project, where most files were not written in the last two seconds.
    for file in (*mods.rglob("*.toml"), *base.rglob("*.toml")):
        os.utime(file, (10**9, 10**9))
    load_cpu = []

    def load() -> None:
        start = time.process_time()
        modwright.load(mods, base=base)
        load_cpu.append(time.process_time() - start)

    (full,) = timings(load, repeat=2)
    client = Client()
    try:
        typist = Typist(client, mods, make)
        yield Result(f"{name}: a full load, in CPU time", min(load_cpu), "s")
        for what, most, taken in (
            ("diagnostics after an edit", 0.15, [typist.edit(turn) for turn in range(50)]),
            ("completion after a keystroke", 0.02, [typist.complete(turn, kind) for turn in range(25)]),
        ):
            waits, cpu = zip(*taken, strict=True)
            yield Result(f"{name}: {what} / load", 100 * mean(waits) / full, "%", at_most=100 * most)
            yield Result(f"{name}: the same in CPU time", 100 * mean(cpu) / min(load_cpu), "%")
        before = client.megabytes()
        for turn in range(1000):
            typist.edit(turn)
        yield Result(f"{name}: memory after 1,000 edits / before", client.megabytes() / before, at_most=1.05)
    finally:
        client.quit()


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        plain, base = base_with(Path(scratch, "plain"), RED_LINES), open_ended_base(Path(scratch, "base"))
        yield from measure("a TOML game", Path(scratch, "game"), plain, mixed, "relic")
        yield from measure("Delve", Path(scratch, "delve"), base, varied, "treasure")
