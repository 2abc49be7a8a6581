"""Static mode: build a Program of ops, then run it in an Executor."""

from .. import _lazy
from .._unsupported import unsupported as _unsupported
from ..nn._parameter import create_parameter
from . import _nested, nn
from ._backward import append_backward, gradients
from ._executor import BuildStrategy, CompiledProgram, Executor
from ._extras import (
    ExponentialMovingAverage,
    WeightNormParamAttr,
    accuracy,
    auc,
    cpu_places,
    create_global_var,
    ctr_metric_bundle,
    cuda_places,
    device_guard,
    is_persistable,
    name_scope,
    setitem,
)
from ._input_spec import InputSpec
from ._program import Block, Operation, Program
from ._python import Print, py_func
from ._saving import (
    deserialize_persistables,
    deserialize_program,
    load,
    load_from_file,
    load_inference_model,
    load_program_state,
    normalize_program,
    save,
    save_inference_model,
    save_to_file,
    serialize_persistables,
    serialize_program,
    set_program_state,
)
from ._scope import Scope, global_scope, scope_guard
from ._stager import data, default_main_program, default_startup_program, program_guard
from ._variable import PublicVariable as Variable
from ._variable import StaticParameter as Parameter

for _name in ("IpuCompiledProgram", "IpuStrategy", "ipu_shard_guard", "set_ipu_shard", "xpu_places"):
    globals()[_name] = _unsupported(f"paddle.static.{_name}", "Run the Program on the CPU or a GPU.")

globals()["__all__"] = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
