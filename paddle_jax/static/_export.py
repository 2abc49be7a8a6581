"""`jit.save`: runs eager code on Variables, and writes the Program that results."""

from __future__ import annotations

import contextlib
import inspect
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from .. import ops
from .._core.access import set_stopped
from .._core.base import tracebacks
from .._core.base.callers import entry_point
from .._core.base.signatures import parameters_of
from .._core.ir import dim
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor
from .._nests import leaves, mapped
from ..jit import StaticFunction, _runtime
from ..nn import Layer
from ..utils import flatten
from . import _files
from ._input_spec import InputSpec
from ._program import Program
from ._recorder import ProgramRecorder
from ._saving import pruned
from ._sizes import NoValueError, UnknownSize
from ._stager import building, data, program_guard
from ._translated import TranslatedLayer
from ._variable import Variable

# A Layer's hooks are always saved, as in Paddle, and our ops have no extra attributes to clip.
_OPTIONS = (
    "output_spec", "skip_forward", "with_hook", "combine_params", "clip_extra", "input_names_after_prune",
    "skip_prune_program", "separate_parameters",
)  # fmt: skip
GUESSED = "The model was exported for other input sizes than these"


class _Exporter(ProgramRecorder):
    exports = True

    def call(self, function: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        """A bare `squeeze` is told its axes where one is free, as that of `x[:1]` is: a file cannot prove it 1."""
        if function.__name__ in ("squeeze", "squeeze_") and len(args) == 1 and not kwargs:
            sizes = args[0]._dims if isinstance(args[0], Variable) else ()
            ones = [axis for axis, size in enumerate(sizes) if dim.bounds(size)[1] == 1]
            args = [args[0], ones] if ones else args
        return super().call(function, args, kwargs)

    def truth(self, variable: Variable) -> bool:
        """For when Python must know, as in comparing shapes: the answer for large sizes, checked on each run."""
        if variable._known is not None and variable._known.dtype != object and variable.block is self.block:
            return bool(variable._known)
        is_equality, answer = variable._likely or (False, None)
        if answer is None or (entry_point() == "__bool__" and not is_equality):
            raise NoValueError(
                "Python needs the truth of a tensor or free size, which has no value yet. Test it in an `if`, "
                "`while` or `assert` of a function whose source can be read, or use paddle.where."
            )
        self.require(variable, answer, "ValueError", GUESSED)
        return answer


@contextlib.contextmanager
def _as_it_was(layers: Sequence[Layer]) -> Iterator[None]:
    """Evaluate the layers inside a `with` block, and take back whatever `forward` assigned to them."""
    before = [(dict(vars(layer)), dict(layer._buffers)) for layer in layers]
    for layer in layers:
        vars(layer)["training"] = False
    try:
        yield
    finally:
        for layer, (attributes, buffers) in zip(layers, before):
            for table, contents in ((vars(layer), attributes), (layer._buffers, buffers)):
                table.clear()
                table.update(contents)


def _inputs(function: Callable[..., Any], specs: Sequence[Any]) -> list[Any]:
    """The arguments, with a Variable for each spec. One without a name takes its parameter's."""
    parameters = [each for each in parameters_of(function).values() if each.kind != each.VAR_KEYWORD]
    taken = {each.name for each in leaves(specs) if isinstance(each, InputSpec)}

    def placeholder(leaf: Any, stem: str) -> Any:
        if not isinstance(leaf, InputSpec | Tensor | np.ndarray):
            return leaf
        name = leaf.name if isinstance(leaf, InputSpec) else None
        if name is None:
            choices = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(1)))
            taken.add(name := next(each for each in choices if each not in taken))
        variable = data(name, list(leaf.shape), leaf.dtype)
        set_stopped(variable, getattr(leaf, "stop_gradient", True))
        return variable

    stems = [
        parameters[min(position, len(parameters) - 1)].name if parameters else "x"
        for position in range(len(specs))
    ]
    return [mapped(lambda leaf, stem=stem: placeholder(leaf, stem), spec) for spec, stem in zip(specs, stems)]  # type: ignore[misc]


def _specs(function: Any, input_spec: Any) -> tuple[Sequence[Any], dict[str, Any]]:
    if not isinstance(input_spec, list | tuple | None):
        raise TypeError(f"input_spec must be a list or tuple, got {type(input_spec).__name__}.")
    given = getattr(function, "_input_spec", None) if input_spec is None else input_spec
    if given is not None:
        return given, {}
    if getattr(function, "_latest_call", None) is not None:
        return function._latest_call  # type: ignore[no-any-return]
    if any(each.default is each.empty for each in parameters_of(function).values()):
        raise ValueError(
            "A Program needs `input_spec`, unless it is made of a to_static function that has one or has run."
        )
    return [], {}


def export(
    target: Any,
    input_spec: Any = None,
    output_spec: Sequence[int] | None = None,
    input_names: Sequence[str] | None = None,
    whole: bool = False,
) -> Program:
    """A Layer in `eval()` mode, or a function, as an inference Program that is bound to the live weights.

    It keeps the inputs in `input_names`, if given, and with `whole` also the ops that lead to no output.
    """
    function = target.forward if isinstance(target, Layer) else target
    owner = (
        target
        if isinstance(target, Layer)
        else getattr(function, "class_instance", getattr(function, "__self__", None))
    )
    layers = owner.sublayers(include_self=True) if isinstance(owner, Layer) else []
    if input_spec is None and isinstance(target, TranslatedLayer):
        input_spec = target._input_spec()
    (specs, named_specs), program = _specs(function, input_spec), Program()
    with (
        program_guard(program, Program()),
        building(program, _Exporter()) as stager,
        _as_it_was(layers),
        grad_mode(True),
    ):
        buffers = [
            (layer, name, each) for layer in layers for name, each in layer._buffers.items() if each is not None
        ]
        for *_, tensor in buffers:
            stager.bind(tensor)
        args = _inputs(getattr(function, "dygraph_function", function), specs)
        kwargs = {key: _inputs(lambda x: x, [_named(spec, key)])[0] for key, spec in named_specs.items()}
        feeds = [each for each in flatten([args, list(kwargs.values())]) if isinstance(each, Variable)]
        result = _runtime.convert(target)(*args, **kwargs)
        outputs = [each for each in flatten(result) if isinstance(each, Tensor | UnknownSize)]
        if any(getattr(each, "_is_items", False) for each in outputs):
            raise NotImplementedError("A list that grew in a loop on tensors cannot be returned; stack it first.")
        fetches: list[Any] = [
            stager.lift(each) if isinstance(each, Tensor) else ops.to_tensor(each) for each in outputs
        ]
        for layer, name, tensor in buffers:
            latest = layer._buffers.get(name)
            if isinstance(latest, Variable) and latest._sizes == tuple(tensor.shape):
                ops.assign(latest.detach(), output=tensor)
    if input_names is not None:
        names = [each.name for each in feeds]
        if unknown := [name for name in input_names if name not in names]:
            raise ValueError(f"input_names_after_prune has {unknown[0]!r}, but the inputs are {names}.")
        feeds = [each for each in feeds if each.name in input_names]
    fetches = fetches if output_spec is None else [fetches[i] for i in output_spec]
    return pruned(program, feeds, fetches, effects=True, whole=whole)


def _named(spec: Any, name: str) -> Any:
    return InputSpec(spec.shape, spec.dtype, name) if isinstance(spec, Tensor) else spec


def _static_methods(layer: Layer) -> list[str]:
    found = {name: inspect.getattr_static(layer, name, None) for name in dir(layer) if name != "forward"}
    methods = {name: getattr(layer, name) for name, each in found.items() if isinstance(each, StaticFunction)}
    return [
        name for name, each in methods.items() if each._input_spec is not None or each._latest_call is not None
    ]


def _position(target: Any, output: Any) -> int:
    if type(output) is int:
        return output
    if isinstance(output, Variable):
        for position, each in enumerate(getattr(getattr(target, "forward", target), "outputs", ())):
            if each is output:
                return position
    raise NotImplementedError(
        "jit.save: give output_spec as the positions of the outputs, such as [0], or as some of `forward.outputs`."
    )


@tracebacks.hiding
def save(layer: Any, path: str, input_spec: Sequence[Any] | None = None, **configs: Any) -> None:
    """Write a Layer or function as `<path>.json` and `<path>.pdiparams`, which load without its Python.

    Sizes that are None in `input_spec` stay free, and branches and loops on tensors stay in the graph. A Layer's
    other `to_static` methods go to `<path>.<method>`. `output_spec` lists the positions of the outputs to keep,
    and `input_names_after_prune` the names of the inputs.

    Args:
        layer: A Layer or a function.
        path: The files' prefix, without a suffix.
        input_spec: An `InputSpec` or an example tensor for each input.
        configs: The options above.

    Example:
        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     paddle.jit.save(paddle.nn.Linear(4, 2), f"{folder}/net", [paddle.static.InputSpec([None, 4])])
        ...     paddle.jit.load(f"{folder}/net")(paddle.ones([3, 4])).shape
        paddle.Size([3, 2])
    """
    if not callable(layer):
        raise TypeError(f"jit.save takes a Layer or a function, got {type(layer).__name__}.")
    if unknown := [option for option in configs if option not in _OPTIONS]:
        raise ValueError(f"jit.save has no option {unknown[0]!r}; it takes {', '.join(_OPTIONS)}.")
    output_spec, prefix = configs.get("output_spec"), _files.checked_prefix(path)
    if output_spec is not None:
        output_spec = [_position(layer, each) for each in output_spec]
    methods = _static_methods(layer) if isinstance(layer, Layer) else []
    whole, separately = bool(configs.get("skip_prune_program")), bool(configs.get("separate_parameters"))
    if separately and methods:
        raise NotImplementedError("separate_parameters saves one graph to a folder; save each method by itself.")
    programs = {f"{prefix}.{name}": export(getattr(layer, name), whole=whole) for name in methods}
    if not configs.get("skip_forward"):
        programs[prefix] = export(layer, input_spec, output_spec, configs.get("input_names_after_prune"), whole)
        programs[prefix].signature = {"methods": methods}
    graphs = {path: _files.in_op_set(program, program.state_dict(), whole) for path, program in programs.items()}
    _files.write_methods(prefix, graphs, bool(configs.get("combine_params")), separately)
