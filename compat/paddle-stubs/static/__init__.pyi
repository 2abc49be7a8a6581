# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Mapping
from collections.abc import Sequence
from contextlib import _GeneratorContextManager
from numpy.typing import NDArray
from paddle import CPUPlace
from paddle import CUDAPlace
from paddle import ParamAttr
from paddle import Tensor
from paddle._unnamed import ScopeVariable
from paddle.framework import Block as _Block
from paddle.nn import Parameter as _Parameter
from paddle.static.amp import Variable as _Variable
from paddle.utils.dlpack import DenseTensor
from typing import Any
from typing import overload
from . import amp as amp
from . import input as input
from . import io as io
from . import nn as nn
from . import quantization as quantization
from paddle.framework import Block as Block
class BuildStrategy:
    "Options for Paddle's graph passes. They are kept and change nothing, since XLA compiles the Program."
    ReduceStrategy: Any
    build_cinn_pass: Any
    debug_graphviz_path: Any
    enable_addto: Any
    enable_auto_fusion: Any
    enable_inplace: Any
    fuse_adamw: Any
    fuse_all_optimizer_ops: Any
    fuse_bn_act_ops: Any
    fuse_bn_add_act_ops: Any
    fuse_broadcast_ops: Any
    fuse_dot_product_attention: Any
    fuse_elewise_add_act_ops: Any
    fuse_gemm_epilogue: Any
    fuse_relu_depthwise_conv: Any
    fuse_resunit: Any
    fused_attention: Any
    fused_feedforward: Any
    memory_optimize: Any
    reduce_strategy: Any
    sequential_run: Any
    sync_batch_norm: Any
class CompiledProgram:
    'A Program with build options. Every Program is compiled, so it runs just as the Program does.'
    _program: Any
    def __init__(self, program_or_graph: Any, build_strategy: Any = None) -> None: ...
class Executor:
    'Runs Programs. From its second or third run with the same shapes, a run is one compiled call.\n\n`run(program, feed, fetch_list)` takes arrays by their inputs\' names, and returns NumPy arrays.\n\nArgs:\n    place: The device to run on; by default the current one.\n\nExample:\n    >>> paddle.enable_static()\n    >>> with paddle.static.program_guard(program := paddle.static.Program()):\n    ...     y = paddle.static.data("x", [2]) * 2\n    >>> paddle.disable_static()\n    >>> paddle.static.Executor().run(program, {"x": paddle.ones([2]).numpy()}, [y])\n    [array([2., 2.], dtype=float32)]'
    place: Any
    def __init__(self, place: Any = None) -> None: ...
    def close(self) -> None: 'Nothing to release: an Executor keeps no state.'
    def infer_from_dataset(self, *args: Any, **kwargs: Any) -> Any: 'Raises, as does `infer_from_dataset`.'
    def run(self, program: Any = None, feed: Mapping[str, Any] | None = None, fetch_list: Sequence[Tensor | str] | Tensor | str | None = None, feed_var_name: str = 'feed', fetch_var_name: str = 'fetch', scope: Any = None, return_numpy: bool = True, use_program_cache: bool = False, use_prune: bool = False) -> list[Any]: 'Run a Program, and return the values that `fetch_list` has at its end.\n\nOps that neither lead to a fetch nor change a persistable are skipped. `use_prune` skips the latter too.'
    def train_from_dataset(self, *args: Any, **kwargs: Any) -> Any: 'Raises, as does `infer_from_dataset`.'
class ExponentialMovingAverage:
    'Keeps `average = decay * average + (1 - decay) * parameter`, corrected for its start at zero.\n\nWith `thres_steps`, the decay is at most `(1 + thres_steps) / (10 + thres_steps)`.'
    _decay: Any
    _thres_steps: Any
    def __init__(self, decay: float = 0.999, thres_steps: Any = None, name: str | None = None) -> None: ...
    def apply(self, executor: Any, need_restore: bool = True) -> _GeneratorContextManager[None]: 'Put the averages in place of the parameters inside a `with` block.'
    def restore(self, executor: Any) -> None: 'Give the parameters back the values that they had before `apply`.'
    def update(self) -> None: 'Add the ops that move the averages. Call it after `minimize`.'
class InputSpec:
    'Describes an input. A size of None or -1 may be anything.\n\nArgs:\n    shape: A list of sizes. None is stored as -1.\n    dtype: A dtype or its name.\n    name: What the input is called in a saved model.\n    stop_gradient: Whether no gradient flows to it.\n\nExample:\n    >>> paddle.static.InputSpec([None, 3], "float32", "image").shape\n    (-1, 3)'
    dtype: Any
    name: Any
    shape: Any
    stop_gradient: Any
    def __eq__(self, other: Any) -> bool: ...
    def __hash__(self) -> int: ...
    def __init__(self, shape: Sequence[int | None], dtype: Any = 'float32', name: str | None = None, stop_gradient: bool = False) -> None: ...
    def batch(self, batch_size: int | Sequence[int]) -> InputSpec: 'Put an axis of `batch_size` in front, in place.'
    @classmethod
    def from_numpy(cls, ndarray: Any, name: str | None = None) -> InputSpec: ...
    @classmethod
    def from_tensor(cls, tensor: Tensor, name: str | None = None) -> InputSpec: ...
    def unbatch(self) -> InputSpec: 'Remove the first axis, in place.'
IpuCompiledProgram: Any
IpuStrategy: Any
class Operation:
    'One call. `role` is "forward", "backward" or "optimize".'
    args: Any
    function: Any
    kwargs: Any
    outputs: Any
    type: Any
    def __init__(self, type: str, function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any], outputs: Sequence[Tensor | None], writes: Sequence[Tensor] = ..., grad_enabled: bool = True, role: str = 'forward', where: str = '', segment: int = 0) -> None: ...
    def blocks(self) -> list[_Block]: ...
    def changes(self) -> list[_Variable]: 'The variables that it, or a block of it, writes in place or assigns.'
    grad_enabled: Any
    def has_effect(self) -> bool: ...
    @property
    def input_arg_names(self) -> list[str]: ...
    def mapped(self, function: Callable[..., Any]) -> Operation: 'A copy with `function` applied to its variables, blocks and other arguments.'
    def name(self) -> str: ...
    @property
    def output_arg_names(self) -> list[str]: ...
    def reads(self) -> list[_Variable]: 'The variables that it needs from its own block or further out.'
    def results(self) -> list[_Variable]: ...
    role: Any
    segment: Any
    where: Any
    writes: Any
class Parameter(_Variable, _Parameter):
    'A persistable that Layers register and optimizers update.'
    def __init__(self, block: Any, name: str, shape: Sequence[int | None], dtype: Any, **flags: Any) -> None: ...
    do_model_average: Any
    is_distributed: Any
    is_parameter: Any
    need_clip: Any
    regularizer: Any
def Print(input: Tensor, first_n: int = -1, message: str | None = None, summarize: int = 20, print_tensor_name: bool = True, print_tensor_type: bool = True, print_tensor_shape: bool = True, print_tensor_layout: bool = True, print_tensor_lod: bool = True, print_phase: str = 'both') -> _Variable: '`input`, printed on each run or on the `first_n`. `print_phase` chooses the value, its gradient or both.'
class Program:
    'A graph of ops, built in static mode and run by an Executor. Its values live in a scope.'
    blocks: Any
    feeds: Any
    fetches: Any
    random_seed: Any
    signature: Any
    def __init__(self) -> None: ...
    _prune: Any
    def all_parameters(self) -> list[_Variable]: ...
    def block(self, index: int) -> _Block: ...
    def clone(self, for_test: bool = False) -> Program: 'A copy that shares persistables by name. One `for_test` does not train, and runs as in `eval()`.'
    def current_block(self) -> _Block: ...
    def global_block(self) -> _Block: ...
    def list_vars(self) -> list[_Variable]: ...
    def new_block(self, parent: Any) -> _Block: ...
    @property
    def num_blocks(self) -> int: ...
    def num_ops(self) -> int: ...
    def persistables(self) -> list[_Variable]: ...
    def set_state_dict(self, state_dict: Mapping[str, Any], scope: Any = None) -> None: 'Set persistables by name. A name that the Program lacks is skipped, with a warning.'
    def state_dict(self, mode: str = 'all', scope: Any = None) -> dict[str, Tensor]: 'The live values of the parameters ("param"), of the other persistables ("opt"), or of "all".'
    def to_string(self, throw_on_error: bool = False, with_details: bool = False) -> str: ...
class Scope:
    "Values by variable name. A scope from `new_scope` also sees its parent's."
    _parent: Any
    def __init__(self) -> None: ...
    def __setitem__(self, name: str, tensor: Tensor) -> None: ...
    def erase(self, names: Sequence[str]) -> None: ...
    def find_var(self, name: str) -> ScopeVariable: ...
    def get(self, name: str) -> DenseTensor: 'The value of `name`, if it has one.'
    def local_var_names(self) -> list[str]: ...
    def new_scope(self) -> Scope: ...
    def var(self, name: str) -> ScopeVariable: "This scope's own entry for `name`, which is made if there is none."
class Variable(_Variable):
    '`paddle.static.Variable`. As in Paddle, `isinstance` also counts any Tensor as one in eager mode.\n\nIt stands for a value in a Program, with a shape and a dtype but no data. `static.data` and ops make them.\n\nArgs:\n    block: The block that holds it.\n    shape, dtype: Those of its value, with -1 for a size known only at run time.\n    flags: Attributes such as `stop_gradient` and `persistable`.\n\nExample:\n    >>> isinstance(paddle.ones([1]), paddle.static.Variable)\n    True'
    def __init__(self, block: Any, name: str, shape: Sequence[int | None], dtype: Any, **flags: Any) -> None: ...
class WeightNormParamAttr(ParamAttr):
    'Makes a weight of a direction and a length `<name>_g`, for each slice along `dim` or for the whole.'
    dim: Any
    def __init__(self, dim: int | None = None, name: str | None = None, initializer: Any = None, learning_rate: float = 1.0, regularizer: Any = None, trainable: bool = True, do_model_average: bool = False, need_clip: bool = True) -> None: ...
def accuracy(input: Tensor, label: Tensor, k: int = 1, correct: Any = None, total: Any = None) -> Tensor: 'The share of samples whose label is among the `k` highest scores.'
def append_backward(loss: Tensor, parameter_list: Sequence[Tensor | str] | None = None, no_grad_set: Any = None, callbacks: Any = None, checkpoints: Any = None, distop_context: Any = None) -> list[tuple[_Variable, _Variable]]: 'Add the backward pass of `loss`, and return (parameter, gradient) for each parameter that it reaches.\n\nWith `checkpoints`, Variables or their names, it keeps those and computes again what lies between them.'
def auc(input: Any, label: Any, curve: str = 'ROC', num_thresholds: int = 4095, topk: int = 1, slide_steps: int = 1, ins_tag_weight: Any = None) -> tuple[Any, Any, list[_Variable]]: 'The area under the ROC curve over all runs and over the last `slide_steps`, and the counts behind both.'
def cpu_places(device_count: int | None = None) -> list[CPUPlace]: 'That many CPU places; by default `CPU_NUM` of the environment, or one.'
def create_global_var(shape: Sequence[int], value: float, dtype: Any, persistable: bool = False, force_cpu: bool = False, name: str | None = None) -> _Variable: 'A variable that the startup program fills with `value`. It keeps its value between runs in any case.'
from paddle import create_parameter as create_parameter
def ctr_metric_bundle(input: Any, label: Any, ins_tag_weight: Any = None) -> tuple[_Variable, ...]: 'Running sums of the squared and absolute errors, the scores, their sigmoids, the labels and the samples.'
def cuda_places(device_ids: Sequence[int] | int | None = None) -> list[CUDAPlace]: 'The places of these GPUs; by default of all.'
def data(name: str, shape: Sequence[int | None], dtype: Any = None, lod_level: int = 0) -> _Variable: 'An input of the Program, to be fed under `name`. A size of None or -1 may differ from run to run.'
def default_main_program() -> Program: 'The Program that ops are added to.'
def default_startup_program() -> Program: 'The Program that gives parameters their first values.'
def deserialize_persistables(program: Any, data: bytes, executor: Any) -> None: 'Put the weights from `serialize_persistables` into the global scope.'
def deserialize_program(data: bytes) -> Program: ...
def device_guard(device: str | None = None) -> _GeneratorContextManager[None]: 'A hint where the ops inside should run. A Program runs on one device, so it changes nothing.'
def global_scope() -> Scope: 'The scope that an Executor uses unless it is given another.'
def gradients(targets: Tensor | Sequence[Tensor], inputs: Tensor | Sequence[Tensor], target_gradients: Tensor | Sequence[Tensor | None] | None = None, no_grad_set: Any = None) -> list[Any]: 'The gradient of the sum of `targets` for each input, or None where none flows. It works to any order.'
ipu_shard_guard: Any
from paddle.framework import is_persistable as is_persistable
def load(program: Any, model_path: Any, executor: Any = None, var_list: Sequence[Tensor] | None = None) -> None: 'Restore what `save` wrote, for all persistables or those in `var_list`. On an error, nothing changes.'
def load_from_file(path: Any) -> bytes: ...
def load_inference_model(path_prefix: Any, executor: Any, **kwargs: Any) -> list[Any]: '`[program, feed names, fetch variables]` of a saved model, whose weights go into the global scope.\n\nWith no prefix, `model_filename` and `params_filename` are the bytes of the two files.\n\nArgs:\n    path_prefix: The files\' path without a suffix.\n    executor: Not used.\n    kwargs: `model_filename` and `params_filename`, for files with other names.\n\nExample:\n    >>> import tempfile\n    >>> with tempfile.TemporaryDirectory() as folder:\n    ...     paddle.jit.save(paddle.nn.ReLU(), f"{folder}/net", [paddle.static.InputSpec([4], name="x")])\n    ...     program, feeds, fetches = paddle.static.load_inference_model(f"{folder}/net", None)\n    >>> feeds\n    [\'x\']'
def load_program_state(model_path: Any, var_list: Sequence[Tensor] | None = None) -> dict[str, NDArray[Any]]: 'What `save` wrote, as arrays by variable name.'
def name_scope(prefix: str | None = None) -> _GeneratorContextManager[None]: "In Paddle it labels ops for its graph viewer, and changes no variable's name. Here it does nothing."
def normalize_program(program: Any, feed_vars: Any, fetch_vars: Any, **kwargs: Any) -> Program: 'A copy for inference: it runs as in `eval()`, and holds only what `fetch_vars` need.\n\nWith `skip_prune_program=True` it keeps the other ops of the forward pass too.'
def program_guard(main_program: Any, startup_program: Any = None) -> _GeneratorContextManager[None]: 'Make these the default Programs inside a `with` block.'
def py_func(func: Callable[..., Any], x: Any, out: Any, backward_func: Any = None, skip_vars_in_backward_input: Any = None) -> Any: "Call `func` with the arrays of `x` on each run, and put its results in `out`, made by `block.create_var`.\n\n`backward_func` gets the inputs, the outputs and the outputs' gradients, and returns the inputs' gradients."
def save(program: Any, model_path: Any, protocol: int = 4, **configs: Any) -> None: 'Write the parameters to `.pdparams`, the other persistables to `.pdopt` and the graph to `.json`.'
def save_inference_model(path_prefix: Any, feed_vars: Any, fetch_vars: Any, executor: Any, **kwargs: Any) -> None: 'Write the normalized Program to `<path_prefix>.json` and its weights to `<path_prefix>.pdiparams`.'
def save_to_file(path: Any, content: bytes) -> None: ...
def scope_guard(scope: Any) -> _GeneratorContextManager[None]: 'Make `scope` the global one inside a `with` block.'
def serialize_persistables(feed_vars: Any, fetch_vars: Any, executor: Any, **kwargs: Any) -> bytes: 'The weights that `save_inference_model` would write.'
def serialize_program(feed_vars: Any, fetch_vars: Any, **kwargs: Any) -> bytes: 'The graph that `save_inference_model` would write.'
set_ipu_shard: Any
def set_program_state(program: Any, state_dict: Mapping[str, Any]) -> None: "Set the Program's persistables in the global scope."
def setitem(x: Tensor, index: Any, value: Any) -> Tensor: 'A copy of `x` with `value` at `index`.'
xpu_places: Any
