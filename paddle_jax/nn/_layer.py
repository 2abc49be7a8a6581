"""Layer: the base class of every model."""

from __future__ import annotations

import re
import textwrap
import warnings
from collections import OrderedDict
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from .. import _higher
from .._core import dtypes
from .._core.access import dtype_of, kept_gradient, value_of
from .._core.base import names, settings, tracebacks
from .._core.base.recorder import current
from .._core.dispatch import mutation
from .._core.dispatch.convert import NOT_JAX, as_tensor, with_tensors
from .._core.dispatch.op import convert_dtype, on_host
from .._core.dtypes import DTypeLike
from .._core.place import CPUPlace, Place, as_place, gpu_place, traits
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor, wrap
from ._hooks import HookRemoveHelper, HookWithOptions, add_hook, call_with_hooks
from ._layer_tree import LayerTree
from ._locating import locate
from ._parameter import AttrLike, make_parameter
from .initializer import Initializer

StateDict = OrderedDict[str, Tensor]


class IncompatibleKeys(NamedTuple):
    missing_keys: list[str]
    unexpected_keys: list[str]


class _Helper:
    """What user layers ask of `self._helper`."""

    get_default_dtype = staticmethod(dtypes.get_default_dtype)


def _snake_case(name: str) -> str:
    """As Paddle splits words, so `Conv2DTranspose` is `conv2d_transpose` and `PReLU` is `p_re_lu`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])", "_", name).lower()


def _move(tensor: Tensor, place: Place | None, dtype: np.dtype | None) -> None:
    if dtype is not None and dtype != dtype_of(tensor):
        with on_host():
            mutation.rebind(tensor, value_of(convert_dtype(wrap(value_of(tensor)), dtype)))
    if place is not None:
        mutation.move(tensor, place)
    if (gradient := kept_gradient(tensor)) is not None:
        _move(gradient, place, dtype)


class Layer(LayerTree):
    """Holds parameters and other layers, which register themselves when assigned, and defines `forward`.

    Call the layer, not `forward`, so that hooks run. Layers in a plain list or dict are not registered: use
    `LayerList` or `LayerDict`. A new layer is in training mode.

    Args:
        name_scope: The prefix of parameter names; by default the class's name in snake case.
        dtype: The default of `create_parameter`.

    Example:
        >>> net = paddle.nn.Layer()
        >>> net.head = paddle.nn.Linear(4, 2)
        >>> list(net.state_dict())
        ['head.weight', 'head.bias']
    """

    training: bool
    _full_name: str
    _dtype: Any
    _forward_pre_hooks: OrderedDict[int, Callable[..., Any]]
    _forward_post_hooks: OrderedDict[int, Callable[..., Any]]
    _state_dict_hooks: OrderedDict[int, Callable[..., Any]]
    _helper = _Helper()
    _cast_to_low_precision = True

    def __init__(self, name_scope: str | None = None, dtype: DTypeLike = "float32") -> None:
        LayerTree.__init__(self)
        vars(self).update(
            training=True,
            _full_name=names.generate(name_scope or _snake_case(type(self).__name__)),
            _dtype=dtype,
            _forward_pre_hooks=OrderedDict(),
            _forward_post_hooks=OrderedDict(),
            _state_dict_hooks=OrderedDict(),
        )

    def __call__(self, /, *inputs: Any, **kwargs: Any) -> Any:
        try:
            for each in inputs:
                if type(each) not in NOT_JAX:
                    inputs, kwargs = with_tensors(inputs, kwargs)
                    break
            else:
                if kwargs and not NOT_JAX.issuperset(map(type, kwargs.values())):
                    inputs, kwargs = with_tensors(inputs, kwargs)
            forward = current.top.forward_of(self)
            if self._forward_pre_hooks or self._forward_post_hooks:
                return call_with_hooks(self, forward, inputs, kwargs)
            return forward(*inputs, **kwargs)
        except Exception as error:
            locate(error, self, inputs, kwargs)
            tracebacks.hide(error)
            raise

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not define forward().")

    def backward(self, *inputs: Any) -> Any:
        raise ValueError("A Layer has no backward(); call it on the loss, or define a PyLayer.")

    def full_name(self) -> str:
        """The generated name that this layer's parameters start with, such as `linear_0`."""
        return self._full_name

    def create_parameter(
        self,
        shape: Sequence[int],
        attr: AttrLike = None,
        dtype: DTypeLike | None = None,
        is_bias: bool = False,
        default_initializer: Initializer | None = None,
        device: Any = None,
    ) -> Any:
        """A new parameter, or None if `attr` is False. It is registered once it is assigned to an attribute.

        The initializer is `attr`'s, else the global one, else the default given, else Xavier (zeros for a bias).
        """
        return make_parameter(self._full_name, shape, attr, dtype, is_bias, default_initializer, device)

    def create_tensor(
        self, name: str | None = None, persistable: bool | None = None, dtype: DTypeLike | None = None
    ) -> Tensor:
        """An empty tensor named after this layer, for `paddle.assign` to fill."""
        tensor = as_tensor(np.zeros(0, dtypes.as_numpy(dtype or "float32")))
        tensor.name = f"{self._full_name}.{name}" if name else names.generate(f"{self._full_name}._generated_var")
        tensor.persistable = bool(persistable)
        return tensor

    create_variable = create_tensor

    def train(self, mode: bool = True) -> Self:
        """Set `training` here and in every sublayer. It does not switch gradients."""
        if not isinstance(mode, bool):
            raise ValueError(f"train: mode must be a bool, got {mode!r}.")
        return self._set_training(mode)

    def eval(self) -> Self:
        return self._set_training(False)

    def _set_training(self, mode: bool) -> Self:
        for layer in self.sublayers(include_self=True):
            layer.training = mode
        return self

    def clear_gradients(self, set_to_zero: bool = True) -> None:
        for parameter in self.parameters():
            if parameter.trainable:
                parameter.clear_gradient(set_to_zero)

    def zero_grad(self, set_to_none: bool = True) -> None:
        for parameter in self.parameters():
            parameter.clear_gradient(not set_to_none)

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        for parameter in self.parameters():
            parameter.stop_gradient = not requires_grad
        return self

    def register_forward_pre_hook(
        self, hook: Callable[..., Any], *, prepend: bool = False, with_kwargs: bool = False
    ) -> HookRemoveHelper:
        """Call `hook(layer, inputs)` before `forward`; what it returns replaces the inputs."""
        hook = HookWithOptions(hook, with_kwargs) if with_kwargs else hook
        return add_hook(self._forward_pre_hooks, hook, prepend)

    def register_forward_post_hook(
        self,
        hook: Callable[..., Any],
        *,
        prepend: bool = False,
        with_kwargs: bool = False,
        always_call: bool = False,
    ) -> HookRemoveHelper:
        """Call `hook(layer, inputs, output)` after `forward`; what it returns replaces the output."""
        hook = HookWithOptions(hook, with_kwargs, always_call) if with_kwargs or always_call else hook
        return add_hook(self._forward_post_hooks, hook, prepend)

    register_forward_hook = register_forward_post_hook

    def register_state_dict_hook(self, hook: Callable[[StateDict], Any]) -> HookRemoveHelper:
        """Call `hook(state)` in `state_dict`; what it returns replaces the state."""
        return add_hook(self._state_dict_hooks, hook)

    def _state_dict_impl(
        self,
        destination: StateDict | None = None,
        include_sublayers: bool = True,
        structured_name_prefix: str = "",
        include_non_persistable_buffer: bool = False,
        use_hook: bool = True,
        keep_vars: bool = True,
    ) -> StateDict:
        state = OrderedDict() if destination is None else destination
        hidden = () if include_non_persistable_buffer else self._non_persistable_buffer_names_set
        buffers = {name: each for name, each in self._buffers.items() if name not in hidden}
        for name, tensor in (self._parameters | buffers).items():
            if tensor is not None:
                state[structured_name_prefix + name] = tensor if keep_vars else tensor.detach()
        for name, layer in self._sub_layers.items() if include_sublayers else ():
            if layer is not None:
                prefix = f"{structured_name_prefix}{name}."
                layer._state_dict_impl(state, True, prefix, include_non_persistable_buffer, use_hook, keep_vars)
        for hook in self._state_dict_hooks.values() if use_hook else ():
            if (result := hook(state)) is not None:
                state = result
        return state

    def _obtain_parameters_buffers(
        self,
        destination: StateDict | None = None,
        include_sublayers: bool = True,
        structured_name_prefix: str = "",
    ) -> StateDict:
        """The state, without running its hooks."""
        return self._state_dict_impl(destination, include_sublayers, structured_name_prefix, use_hook=False)

    def state_dict(
        self,
        destination: StateDict | None = None,
        include_sublayers: bool | str = True,
        structured_name_prefix: str | bool = "",
        use_hook: bool = True,
        keep_vars: bool | None = None,
        *,
        prefix: str | None = None,
    ) -> StateDict:
        """Parameters and persistable buffers by dotted name: the tensors themselves, not copies.

        PyTorch's form, `(destination, prefix, keep_vars=False)`, detaches them.
        """
        if isinstance(include_sublayers, str):
            prefix, keep_vars = include_sublayers, keep_vars or bool(structured_name_prefix)
        if prefix is not None:
            return self._state_dict_impl(destination, True, prefix, False, use_hook, bool(keep_vars))
        return self._state_dict_impl(
            destination,
            bool(include_sublayers),
            str(structured_name_prefix),
            False,
            use_hook,
            keep_vars is not False,
        )

    def sharded_state_dict(self, structured_name_prefix: str = "") -> dict[str, Any]:
        """`state_dict` with each tensor as a ShardedWeight, which says where it lies in the whole model's."""
        return _higher.sharded_weights.sharded_state_dict(self, structured_name_prefix)

    def full(self, aoa_config: Any = None, **kwargs: Any) -> Any:
        """Yields each weight with its name, in the layout that the statements of `aoa_config` lead to."""
        from ..distributed._conversion import full_param

        return full_param(self.sharded_state_dict(), aoa_config, **kwargs)

    def to_static_state_dict(
        self,
        destination: StateDict | None = None,
        include_sublayers: bool = True,
        structured_name_prefix: str = "",
        use_hook: bool = True,
        keep_vars: bool = True,
    ) -> StateDict:
        """`state_dict`, with the buffers that are not persistable too."""
        return self._state_dict_impl(
            destination, include_sublayers, structured_name_prefix, True, use_hook, keep_vars
        )

    def set_state_dict(
        self, state_dict: Mapping[str, Any], use_structured_name: bool = True
    ) -> tuple[list[str], list[str]]:
        """Load values; returns the missing and the unexpected keys. A wrong shape is skipped and is in both."""
        if not hasattr(state_dict, "get"):
            kind = type(state_dict).__name__
            raise AttributeError(f"set_state_dict takes a dict, such as paddle.load(path) gives; got {kind}.")
        missing, matched = [], []
        for key, tensor in self._state_dict_impl(use_hook=False).items():
            key = key if use_structured_name else tensor.name
            value = state_dict.get(key)
            if value is not None and tensor.shape == list(np.shape(value)):
                matched.append((key, tensor, as_tensor(value)))
                continue
            missing.append(key)
            reason = (
                "is not found in the provided dict"
                if value is None
                else f"is given as {list(np.shape(value))}, but the expected shape is {list(tensor.shape)}"
            )
            # Libraries look for these phrases, to tell a new head from a wrong checkpoint.
            warnings.warn(f"Skip loading for {key}. It {reason}.", stacklevel=2)
        for key, tensor, value in matched:  # before any write, so that a failure leaves the layer as it was
            if value.dtype != tensor.dtype:
                raise AssertionError(f"{key} has the dtype {tensor.dtype}, but the state dict has {value.dtype}.")
        for _, tensor, value in matched:
            tensor.set_value(value)
        loaded = {key for key, _, _ in matched}
        return missing, [key for key in state_dict if key not in loaded]

    set_dict = load_dict = set_state_dict

    def load_state_dict(
        self, state_dict: Mapping[str, Any], strict: bool = True, assign: bool = False
    ) -> IncompatibleKeys:
        """`set_state_dict` that, if `strict`, raises unless the keys match. Values are never shared."""
        keys = IncompatibleKeys(*self.set_state_dict(state_dict))
        if strict and any(keys):
            raise RuntimeError(
                f"Error(s) in loading state_dict for {type(self).__name__}. Missing key(s): {keys.missing_keys}. "
                f"Unexpected key(s): {keys.unexpected_keys}."
            )
        return keys

    def _transform(self, t: Tensor, device: Any, dtype: DTypeLike | None, blocking: bool | None) -> Tensor:
        """Move and cast one tensor in place."""
        _move(t, None if device is None else as_place(device), None if dtype is None else dtypes.as_numpy(dtype))
        return t

    def _apply(
        self, func: Callable[..., Tensor], device: Any, dtype: Any, blocking: Any, include_sublayers: bool = True
    ) -> None:
        """Call `func(tensor, device, dtype, blocking)` on each tensor and gradient; it replaces buffers."""
        for layer in self.sublayers(include_self=True) if include_sublayers else [self]:
            held = [each for each in layer._parameters.values() if each is not None]
            with grad_mode(False):
                for tensor in (*held, *(each.grad for each in held if each.grad is not None)):
                    func(tensor, device, dtype, blocking)
            for name, buffer in layer._buffers.items():
                layer._buffers[name] = None if buffer is None else func(buffer, device, dtype, blocking)
            layer._dtype = dtype or layer._dtype

    def _move_and_cast(
        self,
        device: Any,
        dtype: Any,
        only: Container[Any] | None = dtypes.FLOATS,
        excluded: Any = None,
        include_sublayers: bool = True,
    ) -> Self:
        """Move and cast in place, so that optimizers keep working. `only` has the dtypes to cast, if not all."""
        place = None if device is None else as_place(device)
        kind = None if dtype is None else dtypes.as_numpy(dtype)
        if not isinstance(excluded, type | list | tuple | None):
            raise TypeError(f"excluded_layers must be a Layer class or a list of them, got {excluded!r}.")
        skipped = excluded if isinstance(excluded, type) else tuple(excluded or ())
        for layer in self.sublayers(include_self=True) if include_sublayers else [self]:
            if isinstance(layer, skipped):
                continue
            for tensor in (*layer._parameters.values(), *layer._buffers.values()):
                if tensor is not None:
                    _move(tensor, place, kind if only is None or dtype_of(tensor) in only else None)
            if kind is not None:
                layer._dtype = dtypes.PUBLIC[kind]
        return self

    def to(
        self,
        device: Any = None,
        dtype: DTypeLike | None = None,
        blocking: bool | None = None,
        non_blocking: bool | None = None,
    ) -> Self:
        """Move parameters and buffers to a device, a dtype, or both. Integers and booleans never become floats."""
        if dtype is None and dtypes.is_dtype(device):
            device, dtype = None, device
        kind = None if dtype is None else dtypes.as_numpy(dtype)
        only = next((each for each in (dtypes.FLOATS, dtypes.INEXACT) if kind is not None and kind in each), None)
        return self._move_and_cast(device, dtype, only)

    def _to_impl(
        self, device: Any = None, dtype: Any = None, blocking: Any = None, non_blocking: Any = None,
        include_sublayers: bool = True, floating_only: bool = False,
    ) -> Self:  # fmt: skip
        only = dtypes.FLOATS if floating_only else None
        return self._move_and_cast(device, dtype, only, include_sublayers=include_sublayers)

    def astype(self, dtype: DTypeLike | None = None) -> Self:
        """Cast the floating-point parameters and buffers."""
        if not dtypes.is_dtype(dtype):
            raise ValueError(f"astype: {dtype!r} is not a dtype.")
        return self._move_and_cast(None, dtype)

    def cpu(self) -> Self:
        return self._move_and_cast(CPUPlace(), None)

    def cuda(self, device: Any = None) -> Self:
        return self._move_and_cast(gpu_place(device), None)

    def xpu(self, device: Any = None) -> Self:
        raise NotImplementedError("XPUs are not supported by paddle_jax; use cpu() or cuda().")

    def get_extra_state(self) -> Any:
        raise RuntimeError(f"{type(self).__name__} does not define get_extra_state().")

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def double(self) -> Self:
        return self._move_and_cast(None, "float64")

    def half(self) -> Self:
        return self._move_and_cast(None, "float16")

    def _kept_wide(self, excluded_layers: Any) -> Any:
        if excluded_layers is not None:
            return excluded_layers
        # Paddle's default is the class `nn.BatchNorm`, which is defined on top of this one.
        return [kind for layer in self.modules() for kind in type(layer).__mro__ if kind.__name__ == "BatchNorm"]

    def _narrow(self, dtype: str, excluded_layers: Any) -> Self:
        if traits().on_host and not settings.cpu_amp:
            warnings.warn(f"As in Paddle, {dtype}() changes nothing on a CPU; use to('{dtype}').", stacklevel=3)
            return self
        return self._move_and_cast(None, dtype, excluded=self._kept_wide(excluded_layers))

    def float16(self, excluded_layers: Any = None) -> Self:
        return self._narrow("float16", excluded_layers)

    def bfloat16(self, excluded_layers: Any = None) -> Self:
        return self._narrow("bfloat16", excluded_layers)

    def float(self, excluded_layers: Any = None) -> Self:
        return self._move_and_cast(None, "float32", excluded=excluded_layers)

    def extra_repr(self) -> str:
        """What `repr` shows of this layer's own settings."""
        return ""

    def _get_name(self) -> str:
        return self.__class__.__name__

    def __repr__(self) -> str:
        def block(text: str) -> str:
            return f"\n{textwrap.indent(text, '  ')}\n"

        settings = self.extra_repr()
        children = "\n".join(f"({name}): {layer!r}" for name, layer in self._sub_layers.items())
        body = (block(settings) if "\n" in settings else settings) + (children and block(children))
        return f"{self._get_name()}({body})"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        from .._display import layer_bundle

        return layer_bundle(self)

    def __treescope_repr__(self, path: str | None, subtree_renderer: Any) -> Any:
        from .._display import layer_tree

        return layer_tree(self, path)

    def type(self, dst_type: DTypeLike) -> Self:
        """Cast every parameter and buffer."""
        return self._move_and_cast(None, dst_type, only=None)
