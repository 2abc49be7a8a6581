# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Mapping
from collections.abc import Sequence
from paddle import Tensor
from paddle._unnamed import ConcreteProgram
from paddle.nn import Layer
from paddle.static import Program
from typing import Any
from typing import overload
from . import api as api
from . import dy2static as dy2static
from . import layer as layer
from . import marker as marker
from . import translated_layer as translated_layer
class EagerFallbackWarning(UserWarning):
    'A `to_static` function cannot be captured whole, so its own Python runs on every call.'
class StaticFunction:
    "What `to_static` returns for a function, and puts in place of a Layer's `forward`."
    dygraph_function: Any
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any: ...
    def __get__(self, instance: Any, owner: Any = None) -> Any: ...
    def __init__(self, function: Callable[..., Any], input_spec: Any = None, full_graph: bool = False) -> None: ...
    @property
    def class_instance(self) -> Any: ...
    @property
    def code(self) -> str: ...
    @property
    def concrete_program(self) -> ConcreteProgram: ...
    def concrete_program_specify_input_spec(self, input_spec: Any = None) -> ConcreteProgram: 'The Program that `jit.save` would write for `input_spec`, or else for its own or its latest inputs.'
    def get_traced_count(self) -> int: 'How many times the Python body has been captured.'
    @property
    def inputs(self) -> list[Tensor]: ...
    @property
    def main_program(self) -> Any: ...
    @property
    def outputs(self) -> list[Tensor]: ...
    def rollback(self) -> Callable[..., Any]: 'The original function; a Layer gets it back as its method too, and so do its sublayers.'
class TranslatedLayer(Layer):
    'A loaded model. It starts in `eval()` mode, and trains like any Layer after `train()`.'
    def __getattr__(self, name: str) -> Any: ...
    def __init__(self, programs: Mapping[str, Any], persistable_vars: Mapping[str, Tensor]) -> None: ...
    _run: Any
    def forward(self, *inputs: Any, **named: Any) -> Any: ...
    def program(self, method_name: str = 'forward') -> Program: ...
def enable_to_static(enable_to_static_bool: bool) -> None: 'With False, every `to_static` function just calls the original.'
def export_stablehlo(layer: Any, path: Any = None, input_spec: Sequence[Any] | None = None) -> Any: 'A Layer in `eval()` mode, or a function, as a `jax.export.Exported` that holds its weights.\n\nWith a `path`, it is also serialized to `<path>.stablehlo`. Inputs whose first size is None share one batch\nsize. The function takes the input tensors in order, and returns a tuple.'
def ignore_module(modules: Sequence[Any]) -> None: '`not_to_static` for every function of these modules.'
def load(path: Any, **configs: Any) -> TranslatedLayer: 'The model that `jit.save` or `static.save_inference_model` wrote, here or in Paddle, as a Layer.'
def not_to_static(func: Any = None) -> Any: "Leave a function's source as it is. Its ops are still captured, but a branch on a tensor is read.\n\nArgs:\n    func: The function to mark, which is returned. It decorates with or without parentheses.\n\nExample:\n    >>> @paddle.jit.not_to_static\n    ... def double(x):\n    ...     return x * 2\n    >>> double(paddle.to_tensor(2)).item()\n    4"
def save(layer: Any, path: Any, input_spec: Sequence[Any] | None = None, **configs: Any) -> None: 'Write a Layer or function as `<path>.json` and `<path>.pdiparams`, which load without its Python.\n\nSizes that are None in `input_spec` stay free, and branches and loops on tensors stay in the graph. A Layer\'s\nother `to_static` methods go to `<path>.<method>`. `output_spec` lists the positions of the outputs to keep,\nand `input_names_after_prune` the names of the inputs.\n\nArgs:\n    layer: A Layer or a function.\n    path: The files\' prefix, without a suffix.\n    input_spec: An `InputSpec` or an example tensor for each input.\n    configs: The options above.\n\nExample:\n    >>> import tempfile\n    >>> with tempfile.TemporaryDirectory() as folder:\n    ...     paddle.jit.save(paddle.nn.Linear(4, 2), f"{folder}/net", [paddle.static.InputSpec([None, 4])])\n    ...     paddle.jit.load(f"{folder}/net")(paddle.ones([3, 4])).shape\n    paddle.Size([3, 2])'
def set_code_level(level: int = 100, also_to_stdout: bool = False) -> None: 'Above 0, report the source of each function that is captured.'
def set_verbosity(level: int = 0, also_to_stdout: bool = False) -> None: 'Above 0, report each capture of a function, and why one is split.'
def to_static(function: Any = None, input_spec: Any = None, build_strategy: Any = None, backend: Any = 'CINN', **kwargs: Any) -> Any: "Capture a function, method or Layer once for each signature, and run it as one op after that.\n\n`input_spec` describes the inputs for export. XLA compiles whatever `build_strategy` and `backend` say.\n\nA Layer is changed in place and returned.\n\nArgs:\n    function: Leave it out to get a decorator.\n    kwargs: `full_graph=True` warns where the function cannot be captured whole, and raises where Paddle's\n        would. `property` is accepted.\n\nExample:\n    >>> double = paddle.jit.to_static(lambda x: x * 2)\n    >>> double(paddle.to_tensor([1, 2])).tolist()\n    [2, 4]"
