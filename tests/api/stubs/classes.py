"""The stub of a class. What it inherits from private classes is written into it."""

import ast
import enum
import functools
import inspect
import keyword
import sys
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import paddle

from tests.api.stubs.functions import docstring, evaluated, function_lines
from tests.api.stubs.scopes import UNNAMED, Scope, is_ours

# The private attributes that Paddle's classes have too, and that scripts therefore use.
_PADDLES_PRIVATE = frozenset(Path(__file__).with_name("private_attributes.txt").read_text().split())
_UNSEEN = {
    "__class_getitem__", "__copy__", "__deepcopy__", "__del__", "__dir__", "__format__", "__getstate__",
    "__init_subclass__", "__new__", "__reduce__", "__reduce_ex__", "__repr__", "__setstate__", "__str__",
    "__treescope_repr__", "__annotate_func__", "__replace__",
}  # fmt: skip
_PASSING_ON = (paddle.nn.Layer, paddle.nn.Identity)
# A call gives what `forward` does, also in a user's subclass.
_CALL = """\
@{overload}
def __call__(self: {Forwards}[{T}], *inputs: {Any}, **kwargs: {Any}) -> {T}: ...
@{overload}
def __call__(self, *inputs: {Any}, **kwargs: {Any}) -> {Tensor}: ..."""
# The second form is for `@no_grad` without parentheses.
_DECORATE = """\
@{overload}
def __call__(self, function: {F}, /) -> {F}: ...
@{overload}
def __call__(self, *args: {Any}, **kwargs: {Any}) -> {Any}: ..."""
PRELUDE = """\
from collections.abc import Callable
from typing import Protocol, TypeVar
F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
R = TypeVar("R", covariant=True)
class Forwards(Protocol[R]):
    def forward(self, *inputs: Any, **kwargs: Any) -> R: ...
class CallableModule:
    def __call__(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def __getattr__(self, name: str) -> Any: ..."""


@functools.cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    path = getattr(sys.modules.get(module), "__file__", None)
    nodes = ast.parse(Path(path).read_text(encoding="utf-8")).body if path else []
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    classes += [inner for node in classes for inner in node.body if isinstance(inner, ast.ClassDef)]
    return {node.name: node for node in classes}


@functools.cache
def _assigned(kind: type) -> dict[str, bool]:
    """The attributes that the class's source gives to `self`, and whether each is a parameter."""
    found: dict[str, bool] = {}
    for node in ast.walk(_classes_in(kind.__module__).get(kind.__name__, ast.Pass())):
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in (
                each for part in getattr(node, "targets", None) or [node.target] for each in ast.walk(part)
            ):
                if isinstance(target, ast.Attribute) and getattr(target.value, "id", None) == "self":
                    is_parameter = target.attr in ("weight", "bias") and issubclass(kind, paddle.nn.Layer)
                    found[target.attr] = is_parameter and "parameter(" in ast.unparse(node.value).lower()
    return found


def _is_shown(name: str, member: Any = None) -> bool:
    if name.startswith("__") and name.endswith("__"):
        return inspect.isfunction(member) and name not in _UNSEEN
    return name.isidentifier() and not keyword.iskeyword(name) and (name[0] != "_" or name in _PADDLES_PRIVATE)


def _family(kind: type, scope: Scope) -> tuple[list[type], list[type]]:
    """The classes that are written into it, itself first; and its bases."""
    inherited, bases, own = {object}, [], [kind]
    for base in kind.__mro__[1:]:
        if base in inherited or base.__module__ in ("typing", "abc"):
            continue
        if is_ours(base) and scope.homes.of.get(id(base), (UNNAMED,))[0] == UNNAMED:
            own.append(base)
        else:
            bases.append(base)
            inherited.update(base.__mro__)
    return own, bases


def _base(kind: type, base: type, scope: Scope) -> str:
    if is_ours(base):
        return scope.defined(base)
    if kind is paddle.Size:
        return scope.annotation(list[int], is_result=True)
    is_standard = base.__module__ in sys.stdlib_module_names or base.__module__ == "collections.abc"
    return scope.name(base.__module__, base.__name__) if is_standard else scope.typing("Any")


def _member_lines(kind: type, name: str, member: Any, scope: Scope) -> Iterator[str]:
    gives_tensors = issubclass(kind, paddle.Tensor) or (
        issubclass(kind, paddle.nn.Layer) and name == "forward" and kind not in _PASSING_ON and _is_in_nn(kind)
    )
    lines = functools.partial(function_lines, name, scope=scope, gives_tensors=gives_tensors)
    if not name.endswith("__") and name[0] == "_":
        yield f"{name}: {scope.typing('Any')}"
    elif name == "__call__" and (kind is paddle.nn.Layer or member is paddle.no_grad.__call__):
        names = {each: scope.typing(each) for each in ("overload", "Any")}
        names |= {each: scope.name(f"paddle.{UNNAMED}", each) for each in ("Forwards", "T", "F")}
        text = _CALL if kind is paddle.nn.Layer else _DECORATE
        yield from text.format(**names, Tensor=scope.defined(paddle.Tensor)).splitlines()
    elif inspect.isfunction(member):
        yield from lines(member, first="self")
    elif isinstance(member, classmethod | staticmethod) and inspect.isfunction(member.__func__):
        first = "cls" if isinstance(member, classmethod) else ""
        yield from lines(member.__func__, first=first, decorator=type(member).__name__)
    elif inspect.isfunction(getter := getattr(member, "fget", None) or getattr(member, "func", None)):
        yield from lines(getter, first="self", decorator="property")
        if getattr(member, "fset", True):
            yield f"@{name}.setter"
            yield f"def {name}(self, value: {scope.typing('Any')}) -> None: ..."
    else:
        yield f"{name}: {scope.typing('Any')}"


def _is_in_nn(kind: type) -> bool:
    return kind.__module__.startswith(("paddle_jax.nn.", "paddle_jax.vision."))


def _body(kind: type, own: list[type], scope: Scope) -> Iterator[str]:
    if issubclass(kind, enum.Enum):
        yield from (f"{name} = ..." for name in kind.__members__ if _is_shown(name))
        return
    members = {name: each for base in own[::-1] for name, each in vars(base).items() if _is_shown(name, each)}
    if issubclass(kind, list):
        members.pop("__getitem__", None)  # that of `list` says more
    if inspect.isfunction(kind.__init__) and is_ours(kind.__init__):
        members["__init__"] = kind.__init__  # jedi does not look far for it
    elif inspect.isfunction(kind.__new__) and is_ours(kind.__new__):
        members["__init__"] = kind.__new__
    attributes = {name: is_parameter for base in own for name, is_parameter in _assigned(base).items()}
    attributes |= {name: False for base in own for name in inspect.get_annotations(base) if name not in attributes}
    attributes = {name: each for name, each in attributes.items() if _is_shown(name) and not hasattr(kind, name)}
    inner = scope.inside({*members, *attributes})
    for name, is_parameter in sorted(attributes.items()):
        declared = inner.typing("Any")
        if is_parameter:  # Any lets a subclass put None there, and jedi does not read `|`
            declared = f"{inner.typing('Union')}[{inner.defined(paddle.nn.Parameter)}, {declared}]"
        yield f"{name}: {declared}"
    for name, member in sorted(members.items()):
        yield from _member_lines(kind, name, member, inner)
    if kind is paddle.Tensor:
        yield f"def __setattr__(self, name: str, value: {inner.typing('Any')}) -> None: ..."


def class_lines(name: str, kind: type, scope: Scope) -> Iterator[str]:
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        bases, inner = [scope.typing("NamedTuple")], scope.inside(kind._fields)
        hints, namespace = inspect.get_annotations(kind), vars(sys.modules[kind.__module__])
        hints = {key: evaluated(getattr(each, "__forward_arg__", each), namespace) for key, each in hints.items()}
        body = [
            f"{field}: {inner.annotation(hints.get(field, Any), is_result=True)}"
            + " = ..." * (field in kind._field_defaults)
            for field in kind._fields
        ]
    else:
        own, named = _family(kind, scope)
        bases, body = [_base(kind, each, scope) for each in named], list(_body(kind, own, scope))
        if issubclass(kind, typing.Generic) and kind.__parameters__:
            bases.append(f"{scope.typing('Generic')}[{scope.name(f'paddle.{UNNAMED}', 'T')}]")
    yield f"class {name}({', '.join(bases)}):" if bases else f"class {name}:"
    yield from (f"    {line}" for line in (docstring(kind), *body))
