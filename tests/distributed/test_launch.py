"""Starting and ending jobs: the launcher's flags, `spawn`, failures, and where a job listens."""

import contextlib
import ipaddress
import json
import os
import signal
import socket
import sys
import time
from pathlib import Path

import paddle.distributed as dist
import pytest

from paddle_jax.distributed import _addresses, _supervisor
from paddle_jax.distributed.launch import _options
from tests.distributed import jobs

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

# Each rank starts a child, and says who they are. None of them would end within the tests' timeout.
ANNOUNCE = """
import os, pathlib, signal, subprocess, sys, time
rank = int(os.environ["PADDLE_TRAINER_ID"])
def announce():
    child = subprocess.Popen(["sleep", "3000"])
    pathlib.Path(f"{rank}.tmp").write_text(f"{os.getpid()} {child.pid}")
    os.rename(f"{rank}.tmp", f"{rank}.pids")
"""
JOINED = f"{ANNOUNCE}\nimport paddle, paddle.distributed as dist\nannounce()\ndist.barrier()\n"


def eventually(condition):
    deadline = time.monotonic() + jobs.TIMEOUT / 2
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def announced(folder):
    """The processes of both ranks: rank 0, its child, rank 1, its child."""
    eventually(lambda: len(list(folder.glob("*.pids"))) == 2)
    return [int(pid) for rank in (0, 1) for pid in (folder / f"{rank}.pids").read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def assert_no_orphans(folder):
    processes = announced(folder)
    eventually(lambda: not any(map(is_running, processes)))


def listening(pid):
    """The addresses of the TCP sockets on which this process listens."""
    owned, found = set(), []
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(OSError):
            owned.add(os.readlink(descriptor))
    for table in Path(f"/proc/{pid}/net").glob("tcp*"):
        for fields in map(str.split, table.read_text().splitlines()[1:]):
            if fields[3] == "0A" and f"socket:[{fields[9]}]" in owned:
                raw = bytes.fromhex(fields[1].partition(":")[0])
                address = ipaddress.ip_address(b"".join(raw[at : at + 4][::-1] for at in range(0, len(raw), 4)))
                found.append(str(getattr(address, "ipv4_mapped", None) or address))
    return sorted(found)


@pytest.mark.slow
def test_a_job_listens_on_loopback_and_ends_when_a_rank_is_killed(tmp_path):
    script = JOINED + "time.sleep(3000) if rank else dist.barrier()"
    with jobs.launcher(tmp_path, script, "--devices", "0,1") as launcher:
        first, _, second, _ = announced(tmp_path)
        children = [int(each) for each in Path(f"/proc/{first}/task/{first}/children").read_text().split()]
        assert not listening(launcher.pid) and set(listening(first)) == set(listening(second)) == {"127.0.0.1"}
        assert {address for each in children for address in listening(each)} == {"127.0.0.1"}  # the coordinator
        os.kill(second, signal.SIGKILL)
        done = jobs.finish(launcher, tmp_path, check=False)
    assert done.status == 137 and "Rank 1 was killed by signal 9" in done.stderr
    assert "rank 1 was killed" in done.logs[0]
    assert_no_orphans(tmp_path)
    eventually(lambda: not any(map(is_running, children)))


@pytest.mark.slow
def test_however_a_rank_ends_the_others_raise_naming_it_and_carry_on(tmp_path):
    with jobs.started(tmp_path, Path(__file__).parent / "scripts/endings.py") as process:
        done = jobs.finish(process, tmp_path)
    *handlers, outcome = done.stdout.splitlines()
    assert json.loads(outcome) == {"statuses": [-9, 0, 3, 1, 4, 75, 0], "port is taken": False}, done.stderr
    assert sorted(handlers) == [f"handlers of {rank}" for rank in (1, 2, 3)]


@pytest.mark.slow
def test_a_rank_that_dies_in_a_sharded_save_fails_the_others(tmp_path):
    with jobs.started(tmp_path, Path(__file__).parent / "scripts/dying_in_a_save.py") as process:
        done = jobs.finish(process, tmp_path, check=False)
    assert done.status == 75 and "sharded checkpoint: rank 1 was killed" in done.stderr
    assert not list(tmp_path.glob("saved/*.metadata"))


@pytest.mark.slow
def test_a_group_gives_up_after_its_timeout(tmp_path):
    script = """
    import datetime, time, paddle.distributed as dist
    dist.init_parallel_env()
    group = dist.new_group([0, 1], timeout=datetime.timedelta(seconds=0.2))
    time.sleep(600) if dist.get_rank() else dist.barrier(group)
    """
    done = jobs.launch(tmp_path, script, check=False)
    assert done.status and "waited for the ranks [1] past its group's timeout, 0.2 s" in done.logs[0]


@pytest.mark.slow
def test_unequal_numbers_of_batches_fail_the_job(tmp_path):
    script = """
    import paddle, paddle.distributed as dist
    dist.init_parallel_env()
    net = paddle.DataParallel(paddle.nn.Linear(4, 2))
    for _ in range(2 + dist.get_rank()):
        net(paddle.ones([2, 4])).sum().backward()
    """
    done = jobs.launch(tmp_path, script, check=False)
    assert done.status == 120 and "Rank 1 exited" in done.stderr and "rank 0 has ended" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("failing", "statement", "status", "message"),
    [(0, "raise KeyError('the cause')", 1, "KeyError: 'the cause'"), (1, "sys.exit(3)", 3, "status 3")],
)
def test_a_failing_rank_ends_the_job_with_its_error(tmp_path, failing, statement, status, message):
    done = jobs.launch(tmp_path, f"{JOINED}if rank == {failing}: {statement}\ndist.barrier()", check=False)
    assert done.status == status and f"Rank {failing} exited" in done.stderr and message in done.stderr
    assert_no_orphans(tmp_path)


@pytest.mark.slow
def test_two_hosts_listen_on_their_own_addresses_and_fail_together(tmp_path):
    flags = ("--ips", "127.0.0.1,127.0.0.2", "--start_port", *_addresses.free_ports(1))
    script = jobs.script_in(tmp_path, JOINED + "time.sleep(3000) if rank else dist.barrier()")
    with (
        jobs.launcher(tmp_path, script, *flags, "--rank", 0) as first,
        jobs.launcher(tmp_path, script, *flags, POD_IP="127.0.0.2") as second,
    ):
        # This host's name does not resolve to 127.0.0.2, so gloo was told where to listen.
        assert listening(announced(tmp_path)[2]) == ["127.0.0.2"]
        second.kill()
        assert jobs.finish(first, tmp_path, check=False).status != 0
    assert_no_orphans(tmp_path)


SAVING_ON_A_SIGNAL = """
def save(number, frame):
    time.sleep(0.5)
    pathlib.Path(f"{rank}.saved").write_text(str(number))
    print("saved")
    sys.exit(0)
signal.signal(signal.SIGTERM, save if rank == 0 else signal.SIG_IGN)
announce()
time.sleep(3000)
"""


@pytest.mark.slow
def test_a_terminated_launcher_lets_its_ranks_save_until_a_second_signal(tmp_path):
    with jobs.launcher(tmp_path, ANNOUNCE + SAVING_ON_A_SIGNAL, "--nproc_per_node=2") as launcher:
        processes = announced(tmp_path)
        launcher.terminate()
        eventually(lambda: not is_running(processes[0]))
        assert (tmp_path / "0.saved").read_text() == "15" and all(map(is_running, processes[2:]))
        launcher.terminate()
        done = jobs.finish(launcher, tmp_path, check=False)
    assert (done.status, done.stdout) == (128 + signal.SIGTERM, "saved\n")
    assert_no_orphans(tmp_path)


@pytest.fixture
def launch_here(tmp_path, monkeypatch):
    """Calls the launcher in this process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JAX_PLATFORMS", "cpu")

    def launch(*arguments):
        monkeypatch.setattr(sys, "argv", ["launch", *map(str, arguments)])
        dist.launch()

    return launch


def test_what_a_rank_is_given(tmp_path, launch_here, monkeypatch):
    (tmp_path / "code").mkdir()
    (tmp_path / "code/sibling.py").write_text("import json, os, sys")
    source = "from sibling import *\nprint(json.dumps([__name__, sys.argv[1:], dict(os.environ)]))"
    monkeypatch.setenv("PADDLE_NPROC_PER_NODE", "3")
    launch_here("--job_id", "mine", "--log_dir", "out", jobs.script_in(tmp_path / "code", source), "--rank", "a b")
    name, arguments, env = json.loads((tmp_path / "out/workerlog.2").read_text())
    assert (name, arguments, env["PADDLE_JOB_ID"]) == ("__main__", ["--rank", "a b"], "mine")
    assert [env[f"PADDLE_{each}"] for each in ("TRAINER_ID", "LOCAL_RANK", "TRAINERS_NUM", "NNODES")] == list(
        "2231"
    )
    assert env["PADDLE_TRAINER_ENDPOINTS"].split(",")[2] == env["PADDLE_CURRENT_ENDPOINT"]


def test_restarts_and_other_programs(tmp_path, launch_here):
    third_time_lucky = ("sh", "-c", "echo again >> tries; echo tried; test $(wc -l < tries) = 3")
    with pytest.raises(SystemExit, match="1"):
        launch_here("--max_restart", 5, *third_time_lucky)
    launch_here("--elastic_level", 1, "--max_restart", 5, "--log_overwrite", "true", *third_time_lucky)
    assert (tmp_path / "log/workerlog.0").read_text().split() == ["tried"] * 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--server_num 2", "Parameter servers"),
        ("--log x", "any of --log_dir"),
        ("--run_mode ps", "collective"),
        ("--xpus 0", "--xpus is not supported"),
        ("--nnodes 2:4", "cannot change its size"),
        ("--nnodes 0", "number of hosts"),
        ("--nnodes 2", "--master"),
        ("--nnodes 2 --master 127.0.0.1", "host:port"),
        ("--nnodes 2 --master 127.0.0.1:1", "--rank"),
        ("--nnodes 2 --master 127.0.0.1:1 --rank 2", "below --nnodes"),
        ("--master etcd://127.0.0.1:1", "not supported"),
        ("--devices 0,0", "distinct"),
        ("--nproc_per_node 0", "at least one"),
        ("", "no Python file"),
    ],
)
def test_bad_flags(launch_here, flags, message):
    with pytest.raises(SystemExit, match=message):
        launch_here(*flags.split(), "missing.py")


def test_variables_override_flags(monkeypatch, capsys):
    flags = ["--nnodes", "3", "--rank=0", "--master", "127.0.0.1:1", "--gpus", "0", "script.py"]
    for name, value in {"NNODES": "4", "TRAINER_ID": "2", "DEVICES": "0,1", "DISTRI_BACKEND": "gloo"}.items():
        monkeypatch.setenv(f"PADDLE_{name}", value)
    monkeypatch.setattr(_supervisor, "visible_gpus", lambda: ["0", "1"])
    layout = _options.layout_for(_options.parse(flags))
    assert (layout.nodes, layout.node, layout.gpus) == (4, 2, [None, None])
    assert "PADDLE_NNODES overrides --nnodes 3" in capsys.readouterr().err
    monkeypatch.setenv("PADDLE_RANK", "1")
    monkeypatch.setenv("PADDLE_TRAINER_ENDPOINTS", "127.0.0.2:7,127.0.0.2:8,127.0.0.3:7,127.0.0.3:8")
    layout = _options.layout_for(_options.parse(["--backend", "nccl", *flags]))
    assert (layout.nodes, layout.node, layout.master, layout.gpus) == (2, 1, "127.0.0.2:7", ["0", "1"])


def test_abbreviated_and_unknown_flags(capsys):
    options = _options.parse("--nproc 2 --new 1 --newer=2 --log_d=out --newest train.py --log 3 --n".split())  # noqa: SIM905
    assert (options.nproc_per_node, options.log_dir, options.training_script) == (2, "out", "train.py")
    assert options.training_script_args == ["--log", "3", "--n"] and capsys.readouterr().err.count("Ignoring") == 3


@pytest.mark.slow
def test_a_port_in_use_is_refused(launch_here):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="in use"):
        launch_here("--master", f"127.0.0.1:{taken.getsockname()[1]}", "true")


def test_one_host_stays_on_loopback_whatever_the_master():
    (port,) = _addresses.free_ports(1)
    layout = _options.layout_for(_options.parse(["--master", f"elsewhere.invalid:{port}", "script.py"]))
    assert layout.master == f"127.0.0.1:{port}"


def test_gpus_are_dealt_by_their_position_among_the_visible():
    assign = _supervisor.assign_gpus
    assert assign(None, None, ["4", "6"]) == ["0", "1"] and assign("6", None, ["4", "6"]) == ["1"]
    assert assign(None, 1, ["4", "6"]) == ["0"] and assign("0,1,2", None, []) == [None] * 3
    for wanted, count in (("5", None), (None, 3)):
        with pytest.raises(ValueError, match="GPU"):
            assign(wanted, count, ["4", "6"])


SPAWNING = """
import multiprocessing, os, subprocess, sys
import numpy as np, paddle, paddle.distributed as dist, pytest

def add(large, queue):
    dist.gloo_init_parallel_env(dist.get_rank(), 2, os.environ["PADDLE_MASTER"])
    assert not dist.is_initialized() and dist.init_parallel_env().nranks == 2 and dist.is_initialized()
    dist.all_reduce(x := paddle.to_tensor(large * dist.ParallelEnv().rank))
    dist.gloo_barrier()
    dist.gloo_release()
    dist.destroy_process_group()
    assert not dist.is_initialized()
    queue.put(dist.get_rank())
    if dist.get_rank() == 0:  # a child must not join
        subprocess.run([sys.executable, "-c", "import paddle; paddle.ones([1]).item()"], check=True)
    return x

def fail():
    if dist.get_rank():
        raise KeyError("the cause")
    dist.barrier()

if __name__ == "__main__":
    with pytest.raises(RuntimeError, match="(?s)Rank 1 exited.*KeyError: 'the cause'"):
        dist.spawn(fail, nprocs=2, start_method="fork")
    assert not multiprocessing.active_children()
    paddle.ones([1]).place
    with pytest.raises(RuntimeError, match="would hang"):
        dist.spawn(fail, nprocs=2, start_method="fork")
    queue = multiprocessing.get_context("spawn").SimpleQueue()
    context = dist.spawn(add, (np.ones(100_000), queue), 2, join=False)
    assert not context.join(0) and context.join() and "PADDLE_TRAINER_ID" not in os.environ
    print(sorted([queue.get(), queue.get()]), [each.get().sum().item() for each in context.return_queues])
"""


@pytest.mark.slow
def test_spawn(tmp_path):
    with jobs.started(tmp_path, jobs.script_in(tmp_path, SPAWNING)) as process:
        assert jobs.finish(process, tmp_path).stdout == "[0, 1] [100000.0, 100000.0]\n"


@pytest.mark.parametrize(
    "options", [{"xpus": "0"}, {"backend": "mpi"}, {"ips": "127.0.0.1,127.0.0.2"}, {"nprocs": 0}]
)
def test_bad_spawn_options(options):
    with pytest.raises(ValueError, match=r"option|backend|one host|at least one"):
        dist.spawn(print, **options)


@pytest.mark.slow
def test_joining_a_job_makes_no_arena_of_its_own(tmp_path):
    script = """
    import ctypes, paddle.distributed as dist
    dist.init_parallel_env()
    ctypes.CDLL(None).malloc_stats()
    """
    assert [log.count("Arena ") for log in jobs.launch(tmp_path, script).logs] == [1, 1]
