"""Brings both runs to the same points: around each Layer, backward pass, update, batch, draw and read."""

from __future__ import annotations

import collections
import contextlib
import functools
import os
import sys
import threading
from collections.abc import Iterator, Mapping
from typing import Any

from . import chance, wrapping
from .points import Item, Point, Side
from .wire import Kind, dtype_of

_PADDLES = ("paddle", "paddle_jax", "_paddle_compat")
_READS = "numpy item tolist __array__ __bool__ __float__ __int__ __format__ __repr__ __str__"
# They call the model on inputs of their own making.
_UNWATCHED = "summary flops Model.summary io.DataLoader.__iter__"
_EXPORTS = "jit.save jit.load onnx.export Model.save"
_MOST_KEPT = 4096


def _is_paddles(defined: Any) -> bool:
    return str(getattr(defined, "__module__", "")).partition(".")[0] in _PADDLES


class _Call:
    """A Layer's call that is under way."""

    def __init__(self, key: str, subject: str, names: dict[int, str]) -> None:
        self.key, self.subject, self.names = key, subject, names
        self.counts: collections.Counter[str] = collections.Counter()


class Watcher:
    def __init__(self, paddle: Any, side: Side) -> None:
        self.paddle, self.side = paddle, side
        self._thread: int | None = threading.get_ident()
        self._calls: list[_Call] = []
        self._is_quiet = self._has_own_noise = False
        self._backward: Point | None = None
        # Counts the times at which weights may have changed.
        self._round = 0
        self._labels: dict[str, str] = {}
        self._trained: dict[int, tuple[str, Any]] = {}
        self._leaf_hooks: collections.deque[Any] = collections.deque()
        self._wrapped_classes: set[type] = {paddle.nn.Layer}
        self._dropout = chance.Dropout(paddle, functools.partial(side.count, "dropouts"))

    def install(self) -> None:
        paddle = self.paddle
        os.register_at_fork(after_in_child=lambda: setattr(self, "_thread", None))
        # A captured function would hide its layers.
        self._allow_to_static, paddle.jit.enable_to_static = paddle.jit.enable_to_static, lambda *args: None
        self._allow_to_static(False)
        wrapping.wrap_paths(paddle, _EXPORTS, self._export)
        paddle.nn.Layer.__new__ = staticmethod(self._new_layer)
        wrapping.wrap(paddle.nn.Layer, "__call__", self._call_layer)
        wrapping.wrap_paths(paddle, "Tensor.backward autograd.backward", self._run_backward)
        wrapping.wrap_paths(paddle, "grad autograd.grad", self._run_grad)
        wrapping.wrap_paths(paddle, _UNWATCHED, self._unwatched)
        wrapping.updates(paddle, self._update)
        wrapping.batches(paddle, self._fetch)
        for name in _READS.split():
            wrapping.wrap(paddle.Tensor, name, self._read)
        self._wrap_draws()

    def _wrap_draws(self) -> None:
        paddle = self.paddle
        wrapping.wrap_paths(paddle, chance.SOURCES, self._draw)
        wrapping.wrap(paddle.nn.initializer.Initializer, "__call__", functools.partial(self._fill, 1))
        wrapping.wrap_paths(paddle, "Tensor.set_value", self._set_value)
        wrapping.wrap_paths(paddle, "base.framework.EagerParamBase.initialize", functools.partial(self._fill, 0))
        for name in dir(wrapping.found(paddle, "nn.init")):
            if name.endswith("_") and name[0] != "_":
                wrapping.wrap(paddle.nn.init, name, functools.partial(self._fill, 0))
        kinds = wrapping.family(paddle.distribution.Distribution)
        for kind, name in [(kind, name) for kind in kinds for name in ("sample", "rsample") if name in vars(kind)]:
            is_normal = (kind, name) == (paddle.distribution.Normal, "rsample")
            wrapping.wrap(kind, name, self._draw_normal if is_normal else self._draw)

    def _is_watching(self) -> bool:
        return threading.get_ident() == self._thread and not self._is_quiet and self.paddle.in_dynamic_mode()

    @contextlib.contextmanager
    def _quietly(self) -> Iterator[None]:
        if threading.get_ident() != self._thread:
            yield
            return
        before, self._is_quiet = self._is_quiet, True
        try:
            yield
        finally:
            self._is_quiet = before

    def _unwatched(self, call: Any, /, *args: Any, **kwargs: Any) -> Any:
        with self._quietly():
            return call(*args, **kwargs)

    def _export(self, call: Any, /, *args: Any, **kwargs: Any) -> Any:
        is_outermost = not self._is_quiet
        self._allow_to_static(True)
        try:
            return self._unwatched(call, *args, **kwargs)
        finally:
            self._allow_to_static(not is_outermost)

    def _whence(self) -> tuple[str, bool]:
        """The script's line, and whether it made the present call itself."""
        frame: Any = sys._getframe()
        is_users = True
        while (package := str(frame.f_globals.get("__name__")).partition(".")[0]) in (*_PADDLES, __package__):
            if frame.f_back is None:
                break
            is_users &= package == __package__
            frame = frame.f_back
        return f"{frame.f_code.co_filename}:{frame.f_lineno}", is_users

    def _point(self, kind: Kind, subject: str, which: str = "") -> Point:
        name = f"{kind.name} {which}"
        if not self._calls:
            return Point(kind, name, None, subject, "", self._whence()[0])
        call = self._calls[-1]
        call.counts[name] += 1
        key = f"{call.key}/{name} {call.counts[name]}"
        return Point(kind, key, f"{call.key}:output", subject, call.subject, *self._whence())

    def _is_dense(self, tensor: Any) -> bool:
        if not isinstance(tensor, self.paddle.Tensor) or not tensor._is_initialized():
            return False
        return not (tensor.is_sparse() or tensor.is_selected_rows() or tensor.is_dist())

    def _tensors(self, nest: Any) -> Iterator[Any]:
        if isinstance(nest, self.paddle.Tensor):
            yield nest
        elif isinstance(nest, (list, tuple, Mapping)):
            for each in nest.values() if isinstance(nest, Mapping) else nest:
                yield from self._tensors(each)

    def _items(self, nest: Any) -> dict[str, Item]:
        tensors = list(self._tensors(nest))
        return {
            str(index): Item(f"tensor {index + 1} of {len(tensors)}" if len(tensors) > 1 else "", each)
            for index, each in enumerate(tensors)
            if self._is_dense(each)
        }

    def _state(self, layer: Any, prefix: str) -> dict[str, Item]:
        named = (*layer.named_parameters(), *layer.named_buffers())
        return {name: Item(f"{prefix}.{name}", each) for name, each in named if self._is_dense(each)}

    def _meet(self, point: Point, items: dict[str, Item]) -> int | None:
        with self._quietly():
            return self.side.meet(point, items)

    def _new_layer(self, kind: type, /, *args: Any, **kwargs: Any) -> Any:
        """Many classes load on first use, so their constructors are wrapped only now."""
        for base in set(kind.__mro__) - self._wrapped_classes:
            if _is_paddles(base) and "__init__" in vars(base):
                self._wrapped_classes.add(base)
                wrapping.wrap(base, "__init__", self._build_layer)
        return object.__new__(kind)

    def _build_layer(self, call: Any, layer: Any, /, *args: Any, **kwargs: Any) -> None:
        is_watching = self._is_watching()
        self._unwatched(call, layer, *args, **kwargs)
        if is_watching and isinstance(layer, self.paddle.nn.Layer):
            # What a container is handed has been given already, and may have been loaded since.
            items = {name: each for name, each in self._state(layer, "").items() if self._is_new(each.tensor)}
            if any(hasattr(each.tensor, "trainable") for each in items.values()):
                self._meet(self._point(Kind.GIVEN, f"a new {type(layer).__name__}", "layer"), items)

    def _is_new(self, tensor: Any) -> bool:
        is_new, vars(tensor)["_was_given"] = vars(tensor).get("_was_given") != id(tensor), id(tensor)
        return is_new

    def _draw(self, call: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not (self._is_watching() and self._whence()[1]):
            return call(*args, **kwargs)
        result = self._unwatched(call, *args, **kwargs)
        items = self._state(result, "") if isinstance(result, self.paddle.nn.Layer) else self._items(result)
        self._meet(self._point(Kind.GIVEN, "a draw or a new tensor"), items)
        self._has_own_noise |= any(not (e.tensor.stop_gradient or e.tensor.is_leaf) for e in items.values())
        return result

    def _draw_normal(self, call: Any, normal: Any, shape: Any = ()) -> Any:
        """The gradient of a sample depends on its noise, so that is what the two must share."""
        if not (self._is_watching() and self._whence()[1]):
            return call(normal, shape)
        noise = self._draw(self.paddle.randn, [*shape, *normal.batch_shape], normal.loc.dtype)
        return normal.loc + normal.scale * noise

    def _fill(self, position: int, call: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not (self._is_watching() and self._whence()[1]):
            return call(*args, **kwargs)
        result = self._unwatched(call, *args, **kwargs)
        filled = args[position] if position < len(args) else list(kwargs.values())
        self._meet(self._point(Kind.GIVEN, "the filling of a tensor"), self._items(filled))
        return result

    def _set_value(self, call: Any, /, *args: Any, **kwargs: Any) -> Any:
        is_computed = len(list(self._tensors([args[1:], kwargs]))) > 0
        return call(*args, **kwargs) if is_computed else self._fill(0, call, *args, **kwargs)

    def _fetch(self, call: Any, loader: Any) -> Any:
        batch = self._unwatched(call, loader)
        if self._is_watching():
            self._meet(self._point(Kind.BATCH, "the next batch"), self._items(batch))
        return batch

    def _read(self, call: Any, tensor: Any, /, *args: Any, **kwargs: Any) -> Any:
        if self._is_watching() and (whence := self._whence())[1]:
            with self._quietly():
                point = Point(Kind.READ, f"READ {os.path.basename(whence[0])}", None, "a read", "", whence[0])
                self.side.meet(point, self._items(tensor))
        return call(tensor, *args, **kwargs)

    def _call_layer(self, call: Any, layer: Any, /, *args: Any, **kwargs: Any) -> Any:
        with self._dropout.off_in(layer):
            if not self._is_watching():
                return call(layer, *args, **kwargs)
            names, kind = self._calls[-1].names if self._calls else {}, type(layer).__name__
            if id(layer) not in names:
                names = {**names, **self._enter_model(layer, kind)}
            subject = names[id(layer)]
            # Some of Paddle's own classes have other names here.
            which = subject.partition(".")[2] or ("" if _is_paddles(type(layer)) else kind)
            point = self._point(Kind.INPUT, subject if subject == kind else f"{subject} ({kind})", which)
            if not self._pass(point, self._items([args, kwargs])):
                return self._unwatched(call, layer, *args, **kwargs)
            self._calls.append(_Call(point.key, point.subject, names))
            result = None
            try:
                result = call(layer, *args, **kwargs)
            except Exception:
                self._leave(point, None)  # the script may catch it
                raise
            outputs = list(self._tensors(result))
            if len(outputs) > 1 and _is_paddles(type(layer).forward):
                for each in outputs:  # as an RNN's last state, it may be used inside on one side only
                    vars(each)["_is_entangled"] = True
            self._leave(point, result)
            return result

    def _leave(self, point: Point, result: Any) -> None:
        self._calls.pop()
        key = f"{point.key}:output"
        self._pass(point._replace(kind=Kind.OUTPUT, key=key, closing=key), self._items(result))

    def _enter_model(self, model: Any, name: str) -> dict[int, str]:
        """Names for a Layer that no caller holds, and for those in it."""
        if vars(model).get("_compared_in") != self._round:
            vars(model)["_compared_in"] = self._round
            state = self._state(model, name)
            self._meet(self._point(Kind.WEIGHTS, name), state)
            if len(self._labels) > 16 * _MOST_KEPT:
                self._labels.clear()
            self._labels.update({each.tensor.name: each.label for each in state.values()})
        if self.paddle.is_grad_enabled() and len(self._trained) < _MOST_KEPT and model.parameters():
            self._trained[id(model)] = name, model
        return {id(model): name} | {id(each): f"{name}.{path}" for path, each in model.named_sublayers()}

    def _pass(self, point: Point, items: dict[str, Item]) -> bool:
        """Meet at a Layer's input or output, and see to it that their gradients will be met too."""
        number = self._meet(point, items)
        if number is None or not self.paddle.is_grad_enabled():
            return number is not None
        for index, (_, tensor) in items.items():
            if tensor.stop_gradient or "float" not in dtype_of(tensor):
                continue
            if hasattr(tensor, "trainable") or "_is_entangled" in vars(tensor):
                continue
            self.side.expect_gradient(name := f"{number} {index}", point, tensor)
            handle = tensor.register_hook(functools.partial(self._pass_gradient, name))
            if tensor.is_leaf:  # it would outlast the step
                self._leaf_hooks.append(handle)
                self._drop_leaf_hooks(but=_MOST_KEPT)
        return True

    def _drop_leaf_hooks(self, but: int) -> None:
        while len(self._leaf_hooks) > but:
            self._leaf_hooks.popleft().remove()

    def _pass_gradient(self, name: str, gradient: Any) -> Any:
        if self._backward is None or not self._is_dense(gradient):
            return None
        return self.side.pass_gradient(self._backward, name, gradient)

    def _differentiate(self, subject: str, call: Any, args: Any, kwargs: Any) -> tuple[Point | None, Any]:
        point = self._point(Kind.LOSS, subject)
        if self._meet(point, self._items(args[:1])) is None:
            return None, self._unwatched(call, *args, **kwargs)
        with self._quietly():
            self.side.start_backward(point, not self._has_own_noise)
            self._backward = point
            try:
                result = call(*args, **kwargs)
            except Exception:
                self.side.end_backward(point, False)
                raise
            finally:
                self._backward = None
            self.side.end_backward(point, subject == "backward()")
        return point, result

    def _run_grad(self, call: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not self._is_watching():
            return call(*args, **kwargs)
        point, result = self._differentiate("paddle.grad", call, args, kwargs)
        if point is not None:
            self._meet(self._point(Kind.GRADIENT, "paddle.grad", "results"), self._items(result))
        return result

    def _run_backward(self, call: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not self._is_watching():
            return call(*args, **kwargs)
        _, result = self._differentiate("backward()", call, args, kwargs)
        parameters = {
            f"{index} {path}": Item(f"{name}.{path}", each)
            for index, (name, model) in enumerate(self._trained.values())
            for path, each in model.named_parameters()
        }
        self._meet_gradients(parameters)
        self._trained.clear()
        self._drop_leaf_hooks(but=0)
        self._round, self._has_own_noise = self._round + 1, False
        return result

    def _meet_gradients(self, parameters: dict[str, Item]) -> None:
        with self._quietly():
            gradients = {name: Item(label, each.grad) for name, (label, each) in parameters.items()}
            dense = {name: e for name, e in gradients.items() if e.tensor is None or self._is_dense(e.tensor)}
        self._meet(self._point(Kind.GRADIENT, "the parameters"), dense)

    def _update(self, call: Any, optimizer: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not self._is_watching():
            return call(optimizer, *args, **kwargs)
        parameters = {
            name: Item(self._labels.get(each.name, each.name), each)
            for name, (_, each) in self._items(getattr(optimizer, "_parameter_list", None)).items()
        }
        self._meet_gradients(parameters)
        self.side.start_update(parameters)
        result = self._unwatched(call, optimizer, *args, **kwargs)
        self._meet(self._point(Kind.UPDATE, type(optimizer).__name__), parameters)
        self._round += 1
        return result
