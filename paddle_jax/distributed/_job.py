"""This process's place in a job, as the launcher describes it in the environment, and how it joins and leaves."""

from __future__ import annotations

import atexit
import contextlib
import errno
import functools
import json
import os
import socket
import sys
import traceback
from collections.abc import Iterator
from types import TracebackType
from typing import Any

import jax
import numpy as np

from .._core import place
from .._core.base import allocator, blas, forks, leaving, machine, settings
from .._core.runtime import tape
from . import _addresses, _coordinator, _links, _prompter

# Holds the id of the process that joined as this rank. Its children inherit it, and so know not to join.
JOINED_BY = "PADDLE_JAX_JOINED_BY"
# The exit status of a rank that only failed because another did.
LOST_PEER_STATUS = 75

_JOIN_SECONDS = 1800
# What a finished rank sent last may still be on its way, and gloo drops it on closing.
_LINGER_SECONDS = 3.0
_CARD_BYTES = 512
# The coordinator runs for as long as any rank holds one of these connections, which only its exit closes.
_leases: list[int] = []
_has_connected = False


def _whole_number(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.strip().isdecimal():
        raise ValueError(f"{name} must be a whole number, got {text!r}")
    return int(text)


def rank() -> int:
    return _whole_number("PADDLE_TRAINER_ID", 0)


def world_size() -> int:
    return _whole_number("PADDLE_TRAINERS_NUM", 1)


def local_rank() -> int:
    return _whole_number("PADDLE_LOCAL_RANK", _whole_number("PADDLE_RANK_IN_NODE", 0))


def selected_gpu() -> int | None:
    text = os.environ.get("FLAGS_selected_gpus")  # noqa: SIM112
    return int(text.split(",")[0]) if text else None


def endpoints() -> list[str]:
    return [each for each in os.environ.get("PADDLE_TRAINER_ENDPOINTS", "").split(",") if each]


def _master() -> str | None:
    if master := os.environ.get("PADDLE_MASTER"):
        return master
    if os.environ.get("MASTER_ADDR") and os.environ.get("MASTER_PORT"):
        return f"{os.environ['MASTER_ADDR']}:{os.environ['MASTER_PORT']}"
    return next(iter(endpoints()), None)


def _ranks_on_this_host() -> int:
    hosts = [_addresses.split(each)[0] for each in endpoints()]
    return _whole_number("PADDLE_LOCAL_SIZE", hosts.count(hosts[rank()]) if len(hosts) == world_size() else 1)


@contextlib.contextmanager
def _with_a_share_of_the_cores() -> Iterator[None]:
    """For starting a back end. Ranks that each have a thread for every core only get in each other's way."""
    if selected_gpu() is not None or not settings.tune_threads or {"PJRT_NPROC", "NPROC"} & os.environ.keys():
        yield
        return
    machine.ranks = max(1, _ranks_on_this_host())
    blas.limit(machine.cores())
    os.environ["PJRT_NPROC"] = str(machine.cores())
    try:
        yield
    finally:
        del os.environ["PJRT_NPROC"]


def has_joined() -> bool:
    return os.environ.get(JOINED_BY) == str(os.getpid()) and _has_connected


def join_if_launched() -> None:
    """What `import paddle` does. A launcher on a cluster may itself have been given a rank's variables."""
    is_launcher = any(each.endswith(".distributed.launch") for each in sys.orig_argv)
    if JOINED_BY not in os.environ and _master() and not is_launcher:
        join()


def join() -> None:
    """Connect to the other ranks, if there are any. It must come before this process's first JAX array."""
    global _has_connected
    if world_size() == 1 or has_joined():
        return
    if JOINED_BY in os.environ:
        raise RuntimeError(
            f"This process is a child of rank {rank()}, such as a DataLoader worker, and cannot communicate. "
            "Call collectives from the rank's own process."
        )
    if not rank() < world_size():
        raise ValueError(f"PADDLE_TRAINER_ID is {rank()}, but PADDLE_TRAINERS_NUM is {world_size()}")
    # With jax 0.12, a collective hangs if the ranks' programs differ even in the lines that they were traced from.
    jax.config.update("jax_traceback_in_locations_limit", 0)
    # Before the coordinator's threads make arenas of their own, which a step would fault in each time.
    allocator.tune()
    lease_port = None
    with contextlib.ExitStack() as stack:
        if jax.distributed.is_initialized():
            address = _own_address(_master_address()[0]) if _master() else None
        else:
            host, port = _master_address()
            address, lease_port = _own_address(host), _connect_to_coordinator(host, port)
            stack.enter_context(_gloo_listening_on(address))
        os.environ[JOINED_BY], _has_connected = str(os.getpid()), True
        stack.enter_context(_with_a_share_of_the_cores())
        # Starting a back end needs every rank, so it cannot wait for a first use that only one may reach.
        place.devices()
    place.rank_index = selected_gpu()
    _link_ranks(address or socket.gethostbyname(socket.gethostname()), lease_port)
    sys.excepthook = functools.partial(_end_with_error, sys.excepthook)


def _master_address() -> tuple[str, int]:
    master = _master()
    if master is None:
        raise ValueError(
            f"PADDLE_TRAINERS_NUM is {world_size()}, but neither PADDLE_MASTER nor PADDLE_TRAINER_ENDPOINTS is "
            "set. Start the job with `python -m paddle.distributed.launch`."
        )
    host, port = _addresses.split(master)
    hosts = {_addresses.split(each)[0] for each in endpoints()}
    if not _addresses.is_loopback(host) and len(endpoints()) == world_size() and hosts == {host}:
        host = _addresses.LOOPBACK
    return _addresses.LOOPBACK if host == "localhost" else host, port


def _own_address(master: str) -> str | None:
    """The address at which the other ranks reach this one, if known."""
    return _addresses.facing(master, os.environ.get("POD_IP"))


def _connect_to_coordinator(host: str, port: int) -> int | None:
    """On rank 0 this starts it first, and returns the port at which it grants leases."""
    if any(name.lower().endswith("_proxy") for name in os.environ):
        os.environ.setdefault("no_grpc_proxy", host)
    lease_port = None
    if rank() == 0:
        if _addresses.is_taken(bound := _addresses.to_listen_on(host), port):
            raise OSError(errno.EADDRINUSE, f"The job's port is in use: {_addresses.joined(host, port)}")
        with _addresses.listen(_own_address(host) or socket.gethostbyname(socket.gethostname())) as leases:
            _leases.append(_links.dial(*leases.getsockname()[:2]).detach())
            _coordinator.start(_addresses.joined(bound, port), world_size(), leases)
            lease_port = leases.getsockname()[1]
    _coordinator.wait_for(host, port, _JOIN_SECONDS)
    jax.config.update("jax_enable_preemption_service", False)  # it would swallow SIGTERM
    jax.distributed.initialize(
        _addresses.joined(host, port),
        world_size(),
        rank(),
        local_device_ids=selected_gpu(),
        cluster_detection_method="deactivate",
        coordinator_bind_address=f"{_addresses.LOOPBACK}:0",  # rank 0 always starts one, which nobody calls
        initialization_timeout=_JOIN_SECONDS,
    )
    return lease_port


@contextlib.contextmanager
def without_greeting() -> Iterator[None]:
    """gloo announces each new connection on standard output."""
    sys.stdout.flush()
    original = os.dup(1)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 1)
        yield
    finally:
        os.dup2(original, 1)
        os.close(original)


def _link_ranks(address: str, lease_port: int | None) -> None:
    from jax.experimental import multihost_utils

    with _addresses.listen(address) as listener:
        own = json.dumps([_links.card_for(listener), lease_port]).encode().ljust(_CARD_BYTES)
        with without_greeting():
            rows = [
                json.loads(each.tobytes()) for each in multihost_utils.process_allgather(np.frombuffer(own, "B"))
            ]
        cards, lease_port = [_links.Card(*card) for card, _ in rows], rows[0][1]
        if rank() and lease_port:
            _leases.append(_links.dial(cards[0].host, lease_port).detach())
        _links.connect(rank(), listener, cards)
    _prompter.start()
    # When rank 0 ends, a cluster may close its host, and the coordinator that the others still need with it.
    atexit.register(leave, outlasts=bool(lease_port) and rank() == 0 and len({each.host for each in cards}) > 1)


def settle() -> None:
    """Do this rank's part of all that it has recorded."""
    for each in tape.tapes():
        each.settle()


def leave(outlasts: bool = False) -> None:
    """Tell the other ranks that this one has ended. With `outlasts`, wait until they have exited."""
    _prompter.stop()
    if has_joined() and not _links.has_ended():
        try:
            settle()
        except Exception as error:
            fail_with(error)
            traceback.print_exception(error)
            leaving.fail()
    if has_joined() and _links.say_ended("has ended"):
        for array in jax.live_arrays():  # the others may need this rank's part of a step that is still running
            with contextlib.suppress(RuntimeError):
                array.block_until_ready()
        if outlasts:
            _links.wait_for_exits()
        else:
            _links.wait_for_endings(_LINGER_SECONDS)
    _links.hold_until_exit()


def _drop_leases() -> None:
    while _leases:
        os.close(_leases.pop())


forks.in_child(_drop_leases)


@contextlib.contextmanager
def _gloo_listening_on(address: str | None) -> Iterator[None]:
    """Left alone, gloo listens wherever the host's name resolves, and JAX has no option for that.

    jaxlib's factory does take an address, so this supplies one. It is the only use of a private name of JAX's.
    """
    binding: Any = sys.modules.get("jaxlib._jax")
    make = getattr(binding, "make_gloo_tcp_collectives", None)
    if make is None or address is None:
        if address and _addresses.is_loopback(address) and not _addresses.own_name_is_loopback():
            raise RuntimeError(f"With jax {jax.__version__}, a job cannot be kept on loopback on this host.")
        yield
        return
    binding.make_gloo_tcp_collectives = functools.partial(make, hostname=address)
    try:
        yield
    finally:
        binding.make_gloo_tcp_collectives = make


def is_from_the_network(error: BaseException) -> bool:
    is_xla_error = isinstance(error, jax.errors.JaxRuntimeError | ValueError)
    return is_xla_error and any(word in str(error).lower() for word in ("gloo", "nccl"))


def fail_with(error: BaseException) -> int:
    """Tell the other ranks at once, since exiting may take long. Returns the status to exit with."""
    if not has_joined():
        return 1
    # A step on dist tensors communicates inside XLA, whose errors name no rank.
    if endings := is_from_the_network(error) and _links.endings(_LINGER_SECONDS):
        error.add_note(f"This is because {endings}.")
    if endings or isinstance(error, _links.LostRankError):
        _links.say_ended("failed in turn")
        return LOST_PEER_STATUS
    _links.say_ended(f"failed with {type(error).__name__}")
    return 1


def _end_with_error(
    report: Any, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    status = fail_with(error)
    report(kind, error, trace)
    if status == LOST_PEER_STATUS:
        sys.exit(status)


def rank_devices() -> list[Any]:
    """One JAX device for each rank, in rank order; in a job of one process, all of its devices."""
    kind = place.platform()
    if world_size() == 1:
        return place.devices(kind)
    join()
    first = {device.process_index: device for device in reversed(jax.devices(kind))}
    return [first[each] for each in range(world_size())]
