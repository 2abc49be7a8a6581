"""The stub of a function or a method."""

import inspect
import math
import re
import sys
import typing
from collections.abc import Iterator
from inspect import Parameter, Signature
from typing import Any

import paddle

from paddle_jax._core.dispatch.registry import meant
from paddle_jax._reference import POINTER
from tests.api.stubs.scopes import Scope

# Their sources promise nothing, mostly because some argument makes them return several tensors. A Tensor can be
# indexed and unpacked too, so those uses draw no error.
_GIVE_A_TENSOR = """
    atleast_1d atleast_2d atleast_3d median nanmedian nonzero where bitwise_and_ bitwise_invert_ bitwise_not_
    bitwise_or_ bitwise_xor_ bfloat16 bool byte cdouble cfloat char complex64 complex128 double float float16
    float32 float64 half int int8 int16 int32 int64 long short uint8 to_dense values indices crows cols coalesce
    forward
""".split()  # noqa: SIM905
_OPERATORS = "add sub mul truediv div floordiv mod pow matmul and or xor lshift rshift eq ne lt le gt ge"
_GIVE_A_TENSOR += [f"__{side}{name}__" for name in _OPERATORS.split() for side in ("", "r", "i")]
# Where a string is asked for a Path will do, and a callback that overrides a method is always given its `logs`.
_TAKES_MORE = re.compile(r"(\w+_)?(root|path|dir|file|filename|folder)|path_prefix|logs")
_OVERRIDDEN = ("PyLayer.backward", "Layer.backward", "Metric.compute", "Metric.update")
# Of the many other names that arguments have, those in common use.
_OTHER_NAMES = ("dim", "dims", "keepdims", "start_dim", "end_dim", "size", "eps")


class _Text(str):
    def __repr__(self) -> str:
        return str(self)


def evaluated(annotation: Any, namespace: dict[str, Any]) -> Any:
    try:
        while isinstance(annotation, str):
            annotation = eval(annotation, namespace)
    except (NameError, AttributeError):  # it is imported only for type checkers
        return Any
    return annotation


def docstring(thing: Any) -> str:
    """Without the pointer, which would repeat on every line."""
    text = inspect.cleandoc(thing.__doc__ or "").replace(POINTER, "")
    return repr(text) if text else "..."


def _layers(function: Any) -> Iterator[Any]:
    while function is not None:
        yield function
        function = getattr(function, "__wrapped__", None)


def _with_other_names(function: Any, parameters: list[Parameter]) -> list[Parameter]:
    known = {each.name: each for each in parameters}
    others = {alias: meant(function, alias, known) for alias in _OTHER_NAMES if hasattr(function, "aliases")}
    if others.get("dims") == "axis" and function.__name__ not in ("flip", "roll"):
        del others["dims"]
    for alias, name in (others | getattr(function, "other_names", {})).items():
        if alias in known or name not in known or known[name].kind is not Parameter.POSITIONAL_OR_KEYWORD:
            continue
        for each in list(known.values())[list(known).index(name) :]:
            if each.default is each.empty and each.kind is Parameter.POSITIONAL_OR_KEYWORD:
                known[each.name] = each.replace(default=...)
        known[alias] = known[name].replace(name=alias, kind=Parameter.KEYWORD_ONLY, default=...)
    return sorted(known.values(), key=lambda each: each.kind)


def _forms(function: Any, name: str, gives_tensors: bool) -> list[tuple[list[Parameter], Any]]:
    """The parameters and the result of each overload."""
    signature, body = inspect.signature(function), list(_layers(function))[-1]
    namespace = getattr(body, "__globals__", None) or vars(sys.modules[function.__module__])
    parameters = [e.replace(annotation=evaluated(e.annotation, namespace)) for e in signature.parameters.values()]
    parameters, result = _with_other_names(function, parameters), evaluated(signature.return_annotation, namespace)
    is_vague = result in (Any, Signature.empty, typing.NoReturn)
    flags = [each for each in parameters if each.name.startswith("return_") and each.default is False]
    if (
        flags
        and gives_tensors
        and (is_vague or (paddle.Tensor in typing.get_args(result)[:1] and "|" in str(result)))
    ):
        plain = [each.replace(annotation=False) if each in flags else each for each in parameters]
        return [(plain, paddle.Tensor), (parameters, tuple[paddle.Tensor, ...])]
    parameters = [e.replace(annotation=Any) if _TAKES_MORE.fullmatch(e.name) else e for e in parameters]
    if getattr(function, "__qualname__", "") in _OVERRIDDEN:
        rest = [Parameter("args", Parameter.VAR_POSITIONAL), Parameter("kwargs", Parameter.VAR_KEYWORD)]
        return [([parameters[0], *rest], Any)]
    if is_vague and gives_tensors and name in _GIVE_A_TENSOR:
        result = paddle.Tensor
    for layer in filter(inspect.isfunction, _layers(function)):
        if layer.__code__.co_name == "gathering":  # `zeros(2, 3)`
            position = inspect.getclosurevars(layer).nonlocals["position"]
            sizes = Parameter("sizes", Parameter.VAR_POSITIONAL, annotation=int | paddle.Tensor)
            rest = [e.replace(kind=max(e.kind, Parameter.KEYWORD_ONLY)) for e in parameters[position + 1 :]]
            return [(parameters, result), ([*parameters[:position], sizes, *rest], result)]
    return [(parameters, result)]


def _written(parameter: Parameter, scope: Scope) -> Parameter:
    default, kind = parameter.default, parameter.annotation
    is_plain = default is None or type(default) in (bool, int, str)
    if not (default is parameter.empty or is_plain or (type(default) is float and math.isfinite(default))):
        default = _Text("...")
    text = f"{scope.typing('Literal')}[False]" if kind is False else scope.annotation(kind, is_result=False)
    return parameter.replace(default=default, annotation=_Text(text))


def function_lines(
    name: str, function: Any, scope: Scope, first: str = "", decorator: str = "", gives_tensors: bool = True
) -> Iterator[str]:
    """`first` is "self" or "cls" for a method. With `gives_tensors`, a vague result may be taken for a Tensor."""
    forms = _forms(function, name, gives_tensors)
    is_context = inspect.isgeneratorfunction(list(_layers(function))[-1]) and not inspect.isgeneratorfunction(
        function
    )
    for index, (parameters, result) in enumerate(forms):
        written = [_written(each, scope) for each in parameters]
        if first:
            takes_rest = not written or written[0].kind is Parameter.VAR_POSITIONAL
            kind = Parameter.POSITIONAL_OR_KEYWORD if takes_rest else written[0].kind
            written[: 0 if takes_rest else 1] = [Parameter(first, kind)]
        if is_context:
            given = scope.annotation((*typing.get_args(result), Any)[0], is_result=True)
            text = f"{scope.name('contextlib', '_GeneratorContextManager')}[{given}]"
        else:
            text = "None" if name == "__init__" else scope.annotation(result, is_result=True)
        yield from [f"@{scope.typing('overload')}"] * (len(forms) > 1) + [f"@{decorator}"] * bool(decorator)
        signature = Signature(written, return_annotation=_Text(text))
        yield f"def {name}{signature}: {'...' if index else docstring(function)}"
