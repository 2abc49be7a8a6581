"""Remote procedure calls are not supported."""

from .._unsupported import unsupported

__all__ = [  # noqa: F822
    "get_all_worker_infos",
    "get_current_worker_info",
    "get_worker_info",
    "init_rpc",
    "rpc_async",
    "rpc_sync",
    "shutdown",
]

_REMEDY = "Pass objects between ranks with `paddle.distributed.send_object_list` and `recv_object_list`."
globals().update({name: unsupported(f"paddle.distributed.rpc.{name}", _REMEDY) for name in __all__})
