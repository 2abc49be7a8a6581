"""The only way up through the layers, for where Paddle's API hangs a high feature on a low object.

`Tensor.to_sparse_coo` and `Layer.sharded_state_dict` are such. A name loads its package when first read.
"""

from typing import TYPE_CHECKING, Any

from . import _lazy

if TYPE_CHECKING:
    from .amp import auto_cast as auto_cast
    from .checkpoint import _messages as messages  # noqa: F401
    from .checkpoint import load as load
    from .distributed.auto_parallel import _tensors as dist_tensors  # noqa: F401
    from .distributed.fleet import _sharded_weights as sharded_weights  # noqa: F401
    from .distributed.fleet.recompute import recompute as recompute
    from .distribution._derived import TransformedDistribution as TransformedDistribution
    from .interop import _pytree as pytree  # noqa: F401
    from .interop import _recorder as jax_recorder  # noqa: F401
    from .nn import create_parameter as create_parameter
    from .sparse._creation import from_dense as sparse_from_dense  # noqa: F401
    from .static import default_main_program as default_main_program
    from .static._export import export as export
    from .static._recorder import ProgramRecorder as ProgramRecorder

_HOMES = {
    "auto_cast": "amp:auto_cast",
    "create_parameter": "nn:create_parameter",
    "default_main_program": "static:default_main_program",
    "dist_tensors": "distributed.auto_parallel._tensors",
    "export": "static._export:export",
    "jax_recorder": "interop._recorder",
    "load": "checkpoint:load",
    "messages": "checkpoint._messages",
    "ProgramRecorder": "static._recorder:ProgramRecorder",
    "pytree": "interop._pytree",
    "recompute": "distributed.fleet.recompute:recompute",
    "sharded_weights": "distributed.fleet._sharded_weights",
    "sparse_from_dense": "sparse._creation:from_dense",
    "TransformedDistribution": "distribution._derived:TransformedDistribution",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    path, _, member = _HOMES[name].partition(":")
    return globals().setdefault(name, _lazy.fetch("paddle_jax", path, member))
