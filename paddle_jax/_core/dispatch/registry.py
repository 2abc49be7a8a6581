"""`@api` and `@method`: what a public function gets besides its body."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Container, Mapping
from typing import Any, TypeVar, overload

from .. import place
from ..base import tracebacks
from ..base.errors import NotATensorError
from ..base.recorder import active, current
from ..runtime.tape import state
from ..tensor import Tensor, elsewhere, snapshot, tensors_in
from . import mutation
from .convert import NOT_JAX, with_tensors
from .interception import using_policy, without_policy
from .patches import Patched

Function = TypeVar("Function", bound=Callable[..., Any])

# Bound to Tensor by `paddle_jax/_methods.py`.
METHODS: dict[str, Any] = {}
# The derived `name_` functions, which `paddle_jax` exports.
IN_PLACE: dict[str, Callable[..., Any]] = {}

# Paddle 3.3 accepts PyTorch's and NumPy's argument names: alias -> the parameters it may stand for.
_ALIASES = {
    "input": ("x", "arr", "values"), "x": ("input",), "tensor": ("x",), "tensors": ("x", "inputs"),
    "mat2": ("y",), "exponent": ("y",), "dim": ("axis", "axes"), "dims": ("axis", "perm", "repeat_times"),
    "axis": ("dim",), "keepdims": ("keepdim",), "size": ("shape",), "eps": ("epsilon",), "ord": ("p",),
    "start_dim": ("start_axis",), "end_dim": ("stop_axis",), "index": ("indices",),
    "other": ("y",), "boundaries": ("sorted_sequence",), "elements": ("x",), "test_elements": ("test_x",),
    "end": ("stop",), "steps": ("num",), "n": ("num_rows",), "m": ("num_columns",), "sizes": ("shape",),
    "dimension": ("axis",), "A": ("x",), "B": ("y",), "vec2": ("y",), "from": ("min",), "to": ("max",),
    "lambd": ("lam", "threshold"), "source": ("value",), "dim1": ("axis1",), "dim2": ("axis2",),
    "indices_or_sections": ("num_or_indices",), "indices": ("num_or_indices",), "sections": ("num_or_indices",),
    "return_indices": ("return_mask",), "target": ("label",), "x1": ("x",), "x2": ("y",), "obj": ("x",),
    "output_size": ("output_sizes",), "kernel_size": ("kernel_sizes",), "stride": ("strides",),
    "padding": ("paddings",), "dilation": ("dilations",),
}  # fmt: skip


def add_method(name: str, function: Any) -> None:
    if METHODS.setdefault(name, function) is not function:
        raise RuntimeError(f"Tensor.{name} is defined twice")


def method(function: Function) -> Function:
    """Make a function a method of Tensor, or, over `@property`, an attribute."""
    add_method(getattr(function, "fget", function).__name__, function)
    return function


class _Described:
    """Stands between a public function and its body, to give `inspect` the signature with or without `out`.

    It does so only when asked, since working out every signature would slow the import.
    """

    def __init__(self, function: Callable[..., Any], takes_out: bool) -> None:
        self.__wrapped__, self._takes_out = function, takes_out

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__wrapped__(*args, **kwargs)

    @functools.cached_property
    def __signature__(self) -> inspect.Signature:
        signature = inspect.signature(self.__wrapped__ if self._takes_out else inspect.unwrap(self.__wrapped__))
        parameters = list(signature.parameters.values())
        if self._takes_out and "out" not in signature.parameters:
            parameters.append(inspect.Parameter("out", inspect.Parameter.KEYWORD_ONLY, default=None))
        return signature.replace(parameters=sorted(parameters, key=lambda each: each.kind))


def meant(function: Callable[..., Any], alias: str, known: Container[str]) -> str | None:
    """The parameter of a public function, among `known`, that the keyword `alias` stands for."""
    own = getattr(function, "aliases", {})
    return own.get(alias, next((name for name in _ALIASES.get(alias, ()) if name in known), None))  # type: ignore[no-any-return]


def _rename(owner: str, kwargs: dict[str, Any], names: Mapping[str, str | None]) -> None:
    for alias, name in names.items():
        if name is not None and alias in kwargs:
            if name in kwargs:
                raise ValueError(f"{owner}: `{alias}` is another name for `{name}`; give only one")
            kwargs[name] = kwargs.pop(alias)


def also_named(**aliases: str) -> Callable[[Function], Function]:
    """Other names for the parameters of a method, or of a function that is no `@api`: `alias="parameter"`."""

    def decorate(function: Any) -> Any:
        @functools.wraps(function)
        def renaming(*args: Any, **kwargs: Any) -> Any:
            try:
                if kwargs:
                    _rename(function.__qualname__, kwargs, aliases)
                return function(*args, **kwargs)
            except Exception as error:
                tracebacks.hide(error)
                raise

        vars(renaming)["other_names"] = aliases  # for `paddle-jax check`
        return renaming

    return decorate


def delivered(result: Any, out: Any) -> Any:
    """`result`, written to `out` if that is given. Even a leaf that needs a gradient takes its history."""
    if out is None:
        return result
    targets, sources = list(tensors_in(out)), list(tensors_in(result))
    if len(targets) != len(sources):
        raise NotATensorError(f"(InvalidArgument) `out` must hold {len(sources)} Tensor(s), got {len(targets)}.")
    for target, source in zip(targets, sources):
        was_stopped, source = target.stop_gradient, snapshot(source)
        if target.is_leaf and state.grad_enabled:
            target._stop = True
        mutation.write(target, source, may_resize=True)
        if not was_stopped:
            target._stop = False
    return out


def op_behind(function: Callable[..., Any]) -> Any:
    """The `Op` that `function` merely calls, or None. Going to its shortcut saves a call."""
    op = getattr(function, "op", None)
    return op if op is not None and op.function is function.__wrapped__ else None  # type: ignore[attr-defined]


def _renaming(public: Any, function: Any, known: frozenset[str], args: Any, kwargs: dict[str, Any]) -> Any:
    out = None if "out" in known else kwargs.pop("out", None)
    _rename(function.__name__, kwargs, {key: meant(public, key, known) for key in kwargs.keys() - known})
    return delivered(function(*args, **kwargs), out)


def _after_missing_attribute(error: AttributeError, name: str, args: Any, kwargs: Any) -> tuple[Any, Any]:
    """The arguments to try again with, if the function met a JAX array where it needs a Tensor."""
    converted = with_tensors(args, kwargs)
    if converted[1] is not kwargs:
        return converted
    is_argument = error.name and any(error.obj is each for each in (*args, *kwargs.values()))
    if not is_argument or isinstance(error.obj, Tensor) or not hasattr(Tensor, error.name or ""):
        raise error
    kind = type(error.obj).__name__
    raise NotATensorError(
        f"(InvalidArgument) {name} needs a Tensor, got {kind}; convert it with paddle.to_tensor."
    ) from None


def _with_aliases(function: Callable[..., Any], aliases: Mapping[str, str | None] | None) -> Callable[..., Any]:
    code = inspect.unwrap(function).__code__
    known = frozenset(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
    op = op_behind(function)

    @functools.wraps(function)
    def public(*args: Any, **kwargs: Any) -> Any:
        try:
            if op is not None and not (active or kwargs):
                return op.shortcut(*args)
            if active and current.top.stager is not None:
                return current.top.stager.call(public, args, kwargs)
            if active or (args and type(args[0]) not in NOT_JAX):
                args, kwargs = with_tensors(args, kwargs)
            if place.several and (there := elsewhere(args, *kwargs.values())):
                with there:
                    return public(*args, **kwargs)
            try:
                if not kwargs or kwargs.keys() <= known:
                    return function(*args, **kwargs)
                return _renaming(public, function, known, args, kwargs.copy())
            except AttributeError as error:
                converted = _after_missing_attribute(error, function.__name__, args, kwargs)
            return public(*converted[0], **converted[1])
        except Exception as error:
            tracebacks.hide(error)
            raise

    vars(public).update(__wrapped__=_Described(function, True), aliases=aliases or {})
    return public


def in_place(function: Callable[..., Tensor], reshapes: bool = False) -> Callable[..., Tensor]:
    """`function_`: writes the result to the first argument, which only changes shape if `reshapes`.

    It may be given a function `directly` of the same arguments, which tries `patches.overwrite` first.
    """
    first = inspect.unwrap(function).__code__.co_varnames[0]

    @functools.wraps(function)
    def writing(*args: Any, **kwargs: Any) -> Tensor:
        try:
            if active and current.top.stager is not None:
                return current.top.stager.call(writing, args, kwargs)  # type: ignore[no-any-return]
            if active and current.top.policy is not None:
                with using_policy(None):  # the target keeps its dtype
                    return writing(*args, **kwargs)
            if not args and (name := first if first in kwargs else "input") in kwargs:
                args = (kwargs.pop(name),)
            if not args or not isinstance(args[0], Tensor):
                raise TypeError(f"{writing.__name__}: the first argument must be a Tensor")
            target = args[0]
            if reshapes:
                return mutation.reshape_in_place(target, lambda before: function(before, *args[1:], **kwargs))
            directly = vars(writing).get("directly")
            if directly and type(target._storage.value) is Patched and directly(*args, **kwargs):
                mutation.count_write(target._storage)
                return target
            before = snapshot(target)
            return mutation.write(
                target, function(*[before if each is target else each for each in args], **kwargs)
            )
        except Exception as error:
            tracebacks.hide(error)
            raise

    writing.__name__ = writing.__qualname__ = function.__name__ + "_"
    writing.__doc__ = f"`{function.__name__}`, written to its first argument."
    vars(writing)["__wrapped__"] = _Described(function, False)
    return writing


@overload
def api(function: Function, /) -> Function: ...
@overload
def api(
    *, method: bool = False, inplace: bool | str = False, aliases: Mapping[str, str | None] | None = None
) -> Callable[[Function], Function]: ...
def api(
    function: Any = None,
    /,
    *,
    method: bool = False,
    inplace: bool | str = False,
    aliases: Mapping[str, str | None] | None = None,
) -> Any:
    """Give a public function Paddle's argument aliases and `out=`.

    `method` also makes it a Tensor method. `inplace` derives `name_`, as a function and a method; it is
    "reshape" where that changes the shape and no value. `aliases` adds other names for this function's parameters,
    or with None leaves one of the usual names to the function.
    """
    if function is None:
        return functools.partial(api, method=method, inplace=inplace, aliases=aliases)
    if function.__name__.endswith("_"):
        function = without_policy(function)
    public = _with_aliases(function, aliases)
    if method:
        add_method(public.__name__, public)
    if inplace:
        writing = IN_PLACE[public.__name__ + "_"] = in_place(public, inplace == "reshape")
        setattr(sys.modules[public.__module__], writing.__name__, writing)  # so that it pickles by name
        add_method(writing.__name__, writing)
    return public
