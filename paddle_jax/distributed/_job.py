"""This process's place in a job, as the launcher describes it in the environment, and how it joins and leaves."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
import traceback
from collections.abc import Iterator
from types import TracebackType
from typing import Any, NoReturn

import jax

from .._core import place
from . import _addresses

# Holds the id of the process that joined as this rank. Its children inherit it, and so know not to join.
JOINED_BY = "PADDLE_JAX_JOINED_BY"
# The exit status of a rank that only failed because another did.
LOST_PEER_STATUS = 75

_JOIN_SECONDS = 1800
# A rank that has finished waits for the others, and one of them may go on alone for any length of time.
_LEAVE_SECONDS = 14 * 24 * 3600


class CollectiveError(RuntimeError):
    """Communication with another rank failed."""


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


def _coordinator() -> str | None:
    if master := os.environ.get("PADDLE_MASTER"):
        return master
    if os.environ.get("MASTER_ADDR") and os.environ.get("MASTER_PORT"):
        return f"{os.environ['MASTER_ADDR']}:{os.environ['MASTER_PORT']}"
    return next(iter(endpoints()), None)


def has_joined() -> bool:
    return os.environ.get(JOINED_BY) == str(os.getpid()) and jax.distributed.is_initialized()


def join_if_launched() -> None:
    """What `import paddle` does. A launcher on a cluster may itself have been given a rank's variables."""
    is_launcher = any(each.endswith(".distributed.launch") for each in sys.orig_argv)
    if JOINED_BY not in os.environ and _coordinator() and not is_launcher:
        join()


def join() -> None:
    """Connect to the other ranks, if there are any. It must come before this process's first JAX array."""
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
    with contextlib.ExitStack() as stack:
        if not jax.distributed.is_initialized():
            stack.enter_context(_gloo_listening_on(_connect_to_coordinator()))
        os.environ[JOINED_BY] = str(os.getpid())
        sys.excepthook = functools.partial(_end_with_error, sys.excepthook)
        # Starting a back end needs every rank, so it cannot wait for a first use that only one may reach.
        place.devices()
    place.rank_index = selected_gpu()
    from . import _transport

    _transport.open_channels()


def _connect_to_coordinator() -> str | None:
    """Returns the address at which the other ranks reach this one, if known."""
    coordinator = _coordinator()
    if coordinator is None:
        raise ValueError(
            f"PADDLE_TRAINERS_NUM is {world_size()}, but neither PADDLE_MASTER nor PADDLE_TRAINER_ENDPOINTS is "
            "set. Start the job with `python -m paddle.distributed.launch`."
        )
    host, port = _addresses.split(coordinator)
    hosts = {_addresses.split(each)[0] for each in endpoints()}
    if not _addresses.is_loopback(host) and len(endpoints()) == world_size() and hosts == {host}:
        host = _addresses.LOOPBACK
    host = _addresses.LOOPBACK if host == "localhost" else host
    if any(name.lower().endswith("_proxy") for name in os.environ):
        os.environ.setdefault("no_grpc_proxy", host)
    jax.config.update("jax_enable_preemption_service", False)  # it would swallow SIGTERM
    jax.distributed.initialize(
        _addresses.joined(host, port),
        world_size(),
        rank(),
        local_device_ids=selected_gpu(),
        cluster_detection_method="deactivate",
        coordinator_bind_address=_addresses.joined(_addresses.to_listen_on(host), port),
        initialization_timeout=_JOIN_SECONDS,
        # Where one launcher watches every rank, it notices a failure long before a heartbeat is missed.
        heartbeat_timeout_seconds=100 if os.environ.get("PADDLE_NNODES") == "1" else 16,
        shutdown_timeout_seconds=_LEAVE_SECONDS,
    )
    return _addresses.facing(host, os.environ.get("POD_IP"))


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


def status_after(error: BaseException) -> int:
    return LOST_PEER_STATUS if isinstance(error, CollectiveError) else 1


def exit_at_once(status: int) -> NoReturn:
    """An ordinary exit would wait for the other ranks, which may be waiting for this one."""
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):
            stream.flush()
    os._exit(status)


def _end_with_error(
    report: Any, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    try:
        report(kind, error, trace)
    except Exception:
        traceback.print_exception(error)
    if has_joined():
        exit_at_once(status_after(error))


def rank_devices() -> list[Any]:
    """One JAX device for each rank, in rank order; in a job of one process, all of its devices."""
    kind = place.platform()
    if world_size() == 1:
        return place.devices(kind)
    join()
    first = {device.process_index: device for device in reversed(jax.devices(kind))}
    return [first[each] for each in range(world_size())]
