"""The part of Layer that holds parameters, buffers and sublayers, and walks them."""

from __future__ import annotations

import itertools
from collections import OrderedDict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Self

from .. import _higher
from .._core.dispatch.registry import also_named
from .._core.runtime import jax_trace
from .._core.tensor import Tensor
from ._parameter import Parameter

if TYPE_CHECKING:
    from ._layer import Layer

_TABLES = ("_parameters", "_sub_layers", "_buffers")


def _joined(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix else name


class LayerTree:
    """Sorts assigned attributes into three tables, which user code may also edit directly."""

    _parameters: OrderedDict[str, Any]
    _sub_layers: OrderedDict[str, Any]
    _buffers: OrderedDict[str, Any]
    _non_persistable_buffer_names_set: set[str]

    def __init__(self) -> None:
        vars(self).update({table: OrderedDict() for table in _TABLES}, _non_persistable_buffer_names_set=set())

    def __getattr__(self, name: str) -> Any:
        own = self.__dict__
        if "_parameters" in own:
            for table in _TABLES:
                if name in own[table]:
                    return own[table][name]
        elif name == "_forward_pre_hooks":
            raise AttributeError(f"{type(self).__name__}.__init__ must call super().__init__() first.")
        # Raises the usual error, or the real one of a property that failed.
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        own = self.__dict__
        if jax_trace.has_met:
            _higher.jax_recorder.before_assignment(self, name, value)
        if isinstance(getattr(type(self), name, None), property):
            object.__setattr__(self, name, value)
            return
        holder = next((table for table in _TABLES if name in own.get(table, ())), None)
        if isinstance(value, Tensor):
            wanted = "_parameters" if isinstance(value, Parameter) else "_buffers"
        elif isinstance(value, LayerTree):
            wanted = "_sub_layers"
        elif holder is None:
            object.__setattr__(self, name, value)
            return
        else:
            wanted = holder if value is None else ""
        if holder is not None and wanted not in _TABLES[: _TABLES.index(holder) + 1]:
            kind = {"_parameters": "Parameter", "_sub_layers": "Layer", "_buffers": "Tensor"}[holder]
            raise TypeError(f"`{name}` holds a {kind}; assign it a {kind} or None, not {type(value).__name__}.")
        if wanted not in own:
            raise ValueError(f"Call super().__init__() before assigning `{name}` in {type(self).__name__}.")
        if holder != wanted:
            own.pop(name, None)
            if holder is not None:
                del own[holder][name]
            if wanted == "_buffers":
                self._non_persistable_buffer_names_set.add(name)
        own[wanted][name] = value

    def __delattr__(self, name: str) -> None:
        for table in _TABLES:
            if name in vars(self).get(table, ()):
                del vars(self)[table][name]
                self._non_persistable_buffer_names_set.discard(name)
                return
        object.__delattr__(self, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._parameters, *self._sub_layers, *self._buffers]

    def _check_new_name(self, name: str, table: str, missing_init: type[Exception]) -> None:
        if table not in vars(self):
            raise missing_init(f"Call super().__init__() before registering `{name}` in {type(self).__name__}.")
        if not isinstance(name, str):
            raise TypeError(f"The name must be a str, got {type(name).__name__}.")
        if not name or "." in name:
            raise KeyError(f"The name must be neither empty nor contain a dot, got {name!r}.")
        if hasattr(self, name) and name not in vars(self)[table]:
            raise KeyError(f"{type(self).__name__} already has an attribute `{name}`.")

    def add_parameter(self, name: str, parameter: Any) -> Any:
        """Register a Parameter, or None, as the attribute `name`."""
        self._check_new_name(name, "_parameters", RuntimeError)
        if not isinstance(parameter, Parameter | None):
            raise TypeError(f"add_parameter takes a Parameter, got {type(parameter).__name__}.")
        self._parameters[name] = parameter
        return parameter

    def register_parameter(self, name: str, param: Parameter | None) -> None:
        self.add_parameter(name, param)

    def register_buffer(
        self, name: str, tensor: Tensor | None, persistable: bool = True, *, persistent: bool = True
    ) -> None:
        """Register a tensor that is state but not trained. Only persistable ones are in `state_dict`."""
        self._check_new_name(name, "_buffers", ValueError)
        if not isinstance(tensor, Tensor | None) or isinstance(tensor, Parameter):
            raise TypeError(f"register_buffer takes a plain Tensor, got {type(tensor).__name__}.")
        self._buffers[name] = tensor
        if persistable and persistent:
            self._non_persistable_buffer_names_set.discard(name)
        else:
            self._non_persistable_buffer_names_set.add(name)

    def add_sublayer(self, name: str, sublayer: Any) -> Any:
        """Register a Layer, or None, under `name`, which may contain dots."""
        if not isinstance(sublayer, LayerTree | None):
            if isinstance(sublayer, type):
                raise AssertionError(f"A sublayer must be a Layer, not the class; write {sublayer.__name__}().")
            raise AssertionError(f"add_sublayer takes a Layer, got {type(sublayer).__name__}.")
        self._sub_layers[name] = sublayer
        return sublayer

    def add_module(self, name: str, module: Layer | None) -> None:
        self.add_sublayer(name, module)

    def named_children(self) -> Iterator[tuple[str, Layer]]:
        seen = set()
        for name, layer in self._sub_layers.items():
            if layer is not None and id(layer) not in seen:
                seen.add(id(layer))
                yield name, layer

    def children(self) -> Iterator[Layer]:
        return (layer for _, layer in self.named_children())

    def named_sublayers(
        self,
        prefix: str = "",
        include_self: bool = False,
        layers_set: set[Any] | None = None,
        remove_duplicate: bool = True,
    ) -> Iterator[tuple[str, Any]]:
        """Every layer below this one, parents first, with its dotted name."""
        seen = set() if layers_set is None else layers_set
        if include_self:
            if self in seen:
                return
            if remove_duplicate:
                seen.add(self)
            yield prefix, self
        for name, layer in self._sub_layers.items():
            if layer is not None:
                yield from layer.named_sublayers(_joined(prefix, name), True, seen, remove_duplicate)

    def sublayers(self, include_self: bool = False) -> list[Layer]:
        return [layer for _, layer in self.named_sublayers(include_self=include_self)]

    def named_modules(
        self, memo: set[Any] | None = None, prefix: str = "", remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Layer]]:
        return self.named_sublayers(prefix, True, memo, remove_duplicate)

    def modules(self) -> Iterator[Layer]:
        return (layer for _, layer in self.named_modules())

    def _named_members(self, table: str, prefix: str, deep: bool, unique: bool) -> Iterator[tuple[str, Any]]:
        seen = set()
        layers = self.named_sublayers(prefix=prefix, include_self=True, remove_duplicate=unique)
        for path, layer in layers if deep else itertools.islice(layers, 1):
            for name, member in vars(layer)[table].items():
                if member is not None and not (unique and id(member) in seen):
                    seen.add(id(member))
                    yield _joined(path, name), member

    def named_parameters(
        self,
        prefix: str = "",
        include_sublayers: bool = True,
        remove_duplicate: bool = True,
        *,
        recurse: bool = True,
    ) -> Iterator[tuple[str, Parameter]]:
        return self._named_members("_parameters", prefix, include_sublayers and recurse, remove_duplicate)

    def parameters(self, include_sublayers: bool = True, *, recurse: bool = True) -> list[Parameter]:
        """Each parameter once, trainable or not."""
        return [each for _, each in self.named_parameters(include_sublayers=include_sublayers and recurse)]

    def named_buffers(
        self,
        prefix: str = "",
        include_sublayers: bool = True,
        remove_duplicate: bool = True,
        *,
        recurse: bool = True,
    ) -> Iterator[tuple[str, Tensor]]:
        return self._named_members("_buffers", prefix, include_sublayers and recurse, remove_duplicate)

    def buffers(self, include_sublayers: bool = True, *, recurse: bool = True) -> list[Tensor]:
        """Registered buffers, and plain tensors that were assigned as attributes."""
        return [each for _, each in self.named_buffers(include_sublayers=include_sublayers and recurse)]

    def apply(self, fn: Callable[[Any], Any]) -> Self:
        """Call `fn` on every sublayer, children first, and then on this layer."""
        for layer in self.children():
            layer.apply(fn)
        fn(self)
        return self

    def get_sublayer(self, target: str) -> Any:
        """The layer with the dotted name `target`."""
        layer = self
        for name in target.split(".") if target else ():
            layer = getattr(layer, name)
            if not isinstance(layer, LayerTree):
                raise AttributeError(f"`{name}` in `{target}` is not a Layer.")
        return layer

    @also_named(module="layer")
    def set_sublayer(self, target: str, layer: Any, strict: bool = False) -> None:
        """Put `layer` at the dotted name `target`, which must exist already if `strict`."""
        if not target or not isinstance(layer, LayerTree):
            raise ValueError(f"set_sublayer takes a name and a Layer, got {target!r} and {type(layer).__name__}.")
        path, _, name = target.rpartition(".")
        parent = self.get_sublayer(path)
        if strict or hasattr(parent, name):
            parent.get_sublayer(name)
        setattr(parent, name, layer)

    def get_parameter(self, target: str) -> Tensor:
        path, _, name = target.rpartition(".")
        found = getattr(self.get_sublayer(path), name)
        if not isinstance(found, Tensor):
            raise AttributeError(f"`{target}` is not a Parameter.")
        return found

    def get_buffer(self, target: str) -> Tensor:
        path, _, name = target.rpartition(".")
        buffers = self.get_sublayer(path)._buffers
        if name not in buffers:
            raise AttributeError(f"`{target}` is not a buffer.")
        return buffers[name]

    register_module, get_submodule, set_submodule = add_module, get_sublayer, set_sublayer

    @property
    def _modules(self) -> OrderedDict[str, Any]:
        return self._sub_layers

    @_modules.setter
    def _modules(self, layers: dict[str, Any]) -> None:
        self._sub_layers = OrderedDict(layers)

    @property
    def _non_persistent_buffers_set(self) -> set[str]:
        return self._non_persistable_buffer_names_set

    @_non_persistent_buffers_set.setter
    def _non_persistent_buffers_set(self, names: set[str]) -> None:
        self._non_persistable_buffer_names_set = set(names)
