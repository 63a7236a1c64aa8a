"""A real scheduler and real worker processes, all on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

import balance
from balance._game.bots.scripts.bot import EXPERT
from balance._runner import cluster, diagnosis, remote
from balance._runner.cluster import ClusterPool
from balance._studies.opinion import experts

distributed = pytest.importorskip("distributed")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, folder, wait_for):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self.start("dask_scheduler", "--port", "0", "--scheduler-file", str(file))
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start(self, program, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *LOOPBACK, *arguments]
        with (self.folder / "dask.log").open("a") as log:
            environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)}
            self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=log, env=environment))
        return self.processes[-1]

    def add_workers(self, count):
        workers = [self.start("dask_worker", self.address, "--nthreads", "1", "--no-nanny") for _ in range(count)]
        with distributed.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)
        return workers


@pytest.fixture
def dask(tmp_path, wait_for):
    running = Cluster(tmp_path, wait_for)
    yield running
    for process in running.processes:
        process.kill()
        process.wait()


def kill_midway(monkeypatch, victim):
    """Kill the process once three chunks are back."""
    collect, back = ClusterPool.collect, []

    def killing(pool, ticket):
        if played := collect(pool, ticket):
            back.append(ticket)
            if len(back) == 3:
                victim.kill()
        return played

    monkeypatch.setattr(ClusterPool, "collect", killing)


def test_a_cluster_gives_the_local_result_though_its_workers_die(dask, tmp_path, monkeypatch, files):
    options = {"games": 6000, "bots": "mason,random,balanced,balanced", "keep_games": True, "report": False}
    balance.run("standard", out=tmp_path / "local", **options)
    first, second = dask.add_workers(2)
    shipped = balance.run("standard", bots="expert", games=4).metrics
    with monkeypatch.context() as patch:  # only this process has the networks that practice gave
        patch.setattr(experts, "practised", lambda *_, **__: [replace(EXPERT, networks=EXPERT.own_networks().only(2))])
        there, here = (
            balance.run("standard", bots="expert", games=4, scheduler=at).metrics for at in (dask.address, None)
        )
    assert there.equals(here) and not here.equals(shipped)
    with monkeypatch.context() as patch:
        kill_midway(patch, first)
        balance.run("standard", out=tmp_path / "remote", scheduler=dask.address, **options)
    assert first.wait(10) != 0
    assert files(tmp_path / "remote") == files(tmp_path / "local")

    monkeypatch.setattr(cluster, "_FOR_NEW_WORKER", 0.5)
    monkeypatch.setattr(cluster, "_BETWEEN_COUNTS", 0.1)
    monkeypatch.setattr("balance._runner.session.chunk_size", lambda job: 200)
    kill_midway(monkeypatch, second)
    with pytest.raises(balance.InputError, match="has no workers"):
        balance.run("standard", out=tmp_path / "lost", scheduler=dask.address, **options)
    balance.run("standard", out=tmp_path / "lost", resume=True, **options)
    assert files(tmp_path / "lost") == files(tmp_path / "local")


def test_no_workers_other_code_and_a_lost_scheduler_are_named(dask, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "_FOR_FIRST_WORKER", 0.5)
        with pytest.raises(balance.InputError, match="has no workers"):
            balance.run("standard", scheduler=dask.address)
    dask.add_workers(1)
    with monkeypatch.context() as patch:
        patch.setattr(remote, "source_hash", lambda: "edited")
        with pytest.raises(balance.InputError, match=r"the worker at tcp://127\.0\.0\.1:\d+ runs other code"):
            balance.run("standard", scheduler=dask.address)
        patch.setattr(ClusterPool, "_check_code", lambda pool: None)  # as for a worker that joins later
        with pytest.raises(balance.InputError, match="a worker runs other code"):
            balance.run("standard", scheduler=dask.address)
    kill_midway(monkeypatch, dask.scheduler)
    with pytest.raises(balance.InputError, match="lost contact"):
        balance.run("standard", scheduler=dask.address)


@pytest.mark.skipif(os.name != "posix", reason="freezes a process with a POSIX signal")
def test_a_frozen_worker_and_another_dask_are_not_taken_for_a_lost_scheduler(dask, job, monkeypatch):
    (worker,) = dask.add_workers(1)
    frozen = r"the worker at tcp://127\.0\.0\.1:\d+ has not answered"
    with closing(ClusterPool(dask.address)) as pool:
        monkeypatch.setattr(cluster, "_TO_ANSWER", 2)
        monkeypatch.setattr(cluster, "_BETWEEN_COUNTS", 0.1)
        worker.send_signal(signal.SIGSTOP)
        ticket = pool.submit(job, 0, 10, False, lambda: None)
        with pytest.raises(balance.InputError, match=frozen):
            while pool.collect(ticket) is None:
                pass
    with pytest.raises(balance.InputError, match=frozen):
        balance.run("standard", scheduler=dask.address)

    def dropped(pool):
        raise ConnectionResetError  # as when the scheduler cannot read what it is sent

    monkeypatch.setattr(ClusterPool, "_check_code", dropped)
    with pytest.raises(balance.InputError, match="is running, but failed: ConnectionResetError"):
        balance.run("standard", scheduler=dask.address)
    monkeypatch.setattr(diagnosis, "_our_versions", lambda: {"distributed": "1.0"})
    with pytest.raises(balance.InputError, match=f"runs other versions: distributed {distributed.__version__}, where"):
        balance.run("standard", scheduler=dask.address)


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_TO_CONNECT", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(balance.InputError, match=f"cannot reach a Dask scheduler at {address}"):
            balance.run("standard", scheduler=address)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(balance.InputError, match="needs the cluster extra"):
            balance.run("standard", scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")
