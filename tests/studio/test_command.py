import json
import os
import signal
import socket
import subprocess
import sys
import urllib.request

from kit import cli, write_mod


def test_it_prints_its_address_serves_and_stops_quietly(tmp_path):
    command = [sys.executable, "-m", "modwright", "studio", "--no-browser", "--port", "0", "--lang", "zh-CN"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    options["env"] = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with subprocess.Popen(
        [*command, "--mods", write_mod(tmp_path / "我的 模组", "mine")], **options
    ) as studio:
        try:
            origin, _, token = studio.stdout.readline().decode().strip().partition("/#token=")
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            assert '<html lang="zh-CN">' in fetch(origin).read().decode()
            headers = {"X-Studio-Token": token, "Content-Type": "application/json"}
            overview = json.load(fetch(urllib.request.Request(f"{origin}/api/mods/overview", b"{}", headers)))
            assert [mod["id"] for mod in overview["mods"]] == ["base", "mine"]
        finally:
            studio.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        assert len(studio.communicate(timeout=30)[1].splitlines()) == 1


def test_a_missing_path_is_named(tmp_path):
    assert "nowhere` does not exist" in cli("studio", "--drops", tmp_path / "nowhere", status=1).output


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as ours:
        port = ours.getsockname()[1]
        assert f"Cannot use port {port}" in cli("studio", "--port", port, "--no-browser", status=1).output


def test_pages_whose_plugins_were_not_chosen_are_left_out(serve):
    running = serve(plugins=["studio", "treasures"])
    statuses = {name: running.fetch(f"/{name}")[0] for name in ("mods", "treasures", "talents", "balance")}
    assert statuses == {"mods": 200, "treasures": 200, "talents": 404, "balance": 404}
