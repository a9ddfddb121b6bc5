"""The same results from any number of workers and either engine, whatever happens to a worker."""

import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from balance_kit import EXAMPLES, patch_mod
from modwright import Refusal
from modwright_balance import compare, sweep


@pytest.fixture
def mod(tmp_path):
    return patch_mod(tmp_path, "charm", "amulet", "health", 4)


def study(lab):
    with lab:
        return [compare(lab, everything=True, seeds=120).to_data(), sweep(lab, steps=3, seeds=20).to_data()]


def once(action):
    """A progress callback that acts when the first runs are done."""
    pending = [action]
    return lambda done, _: done and pending and pending.pop()()


def test_a_pool_gives_the_same_results_also_when_a_worker_dies(duel, mod):
    alone, others = study(duel(mod)), set(multiprocessing.active_children())
    killed = []

    def kill_one():
        killed.append(next(child for child in multiprocessing.active_children() if child not in others))
        killed[0].kill()

    assert study(duel(mod, workers=3, progress=once(kill_one))) == alone
    assert killed[0].exitcode != 0 and set(multiprocessing.active_children()) <= others


def test_a_cluster_gives_the_same_results_without_our_files_also_when_a_worker_dies(duel, mod):
    distributed = pytest.importorskip("distributed")
    alone = study(duel(mod))
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(
        silence_logs=50, scheduler_kwargs={"dashboard": False}, **options
    ) as cluster:
        first = cluster.workers[0].pid

        def lose_a_worker_and_the_files():
            os.kill(first, signal.SIGTERM)
            mod.rename(mod.with_name("moved"))

        lab = duel(mod, scheduler=cluster.scheduler_address, progress=once(lose_a_worker_and_the_files))
        with lab:
            assert compare(lab, everything=True, seeds=120).to_data() == alone[0]
            mod.with_name("moved").rename(mod)
            assert sweep(lab, steps=3, seeds=20).to_data() == alone[1]


def test_a_fault_in_the_game_names_its_seed(duel, monkeypatch):
    lab = duel()
    monkeypatch.delenv("MODWRIGHT_DEBUG", raising=False)
    monkeypatch.setattr(type(lab.game), "play", lambda *_: 1 // 0)
    with pytest.raises(Refusal, match="default/0: ZeroDivisionError"):
        compare(lab)


def test_a_lab_holds_only_so_many_runs(duel, monkeypatch):
    expected = study(duel())
    monkeypatch.setattr("modwright_balance.lab.MOST_RUNS", 720)
    lab = duel()
    assert study(lab) == expected
    assert sum(map(len, lab._played.values())) <= 720
    with pytest.raises(Refusal, match="at most 120 seeds"):
        compare(lab, everything=True, seeds=121)


def test_a_scheduler_needs_dask(duel, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(Refusal, match="`dask` extra"):
        compare(duel(scheduler="not an address"))


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal to a process group")
def test_ctrl_c_even_twice_stops_everything_quietly():
    code = (
        "import modwright.cli, modwright_balance.running.engines as engines\n"
        "submit = engines.Pool.submit\n"
        "engines.Pool.submit = lambda *args: (submit(*args), print(flush=True))[0]\n"
        "modwright.cli.main()"
    )
    arguments = ["balance", "compare", EXAMPLES / "pocket_compass", "--seeds", "99999", "--workers", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", code, *arguments], start_new_session=True, **pipes
    ) as process:
        try:
            process.stdout.readline()
            time.sleep(0.1)
            for _ in range(2):
                os.killpg(process.pid, signal.SIGINT)
                time.sleep(0.03)
            # The pipes close only when the workers are gone too.
            _, said = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, said) == (130, "Stopped.\n")


def test_a_scheduler_that_does_not_answer(duel, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("modwright_balance.running.engines.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(Refusal, match="no Dask scheduler answers"):
            compare(duel(scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}"))
