"""A model as a list of layers, of which each pipeline stage builds only its own."""

from __future__ import annotations

import dataclasses
import functools
import importlib
import itertools
import re
from collections.abc import Callable, Sequence
from typing import Any

from ..._core.random import default_generator, next_key
from ..._core.tensor import Tensor
from ...nn import Layer, LayerDict
from .._groups import get_rank, get_world_size, new_group
from ._parts import broadcast_in_place, check_offload, reduce_gradients
from .base import topology as topologies
from .base.topology import CommunicateTopology
from .recompute import recompute
from .utils.log_util import layer_to_str


@dataclasses.dataclass
class LayerSpec:
    """A Layer class, or its module's name and its own, with arguments to build it."""

    layer: Any
    extra_kwargs: dict[str, Any] = dataclasses.field(default_factory=dict)
    sublayers_spec: Any = None


def get_spec_layer(spec_or_layer: Any) -> Any:
    layer = spec_or_layer.layer if isinstance(spec_or_layer, LayerSpec) else spec_or_layer
    return getattr(importlib.import_module(layer[0]), layer[1]) if isinstance(layer, tuple) else layer


def build_spec_layer(spec_or_layer: Any, *args: Any, **kwargs: Any) -> Any:
    """An instance of the class that is described; a function is returned as it is."""
    layer = get_spec_layer(spec_or_layer)
    if not isinstance(layer, type):
        return layer
    if not isinstance(spec_or_layer, LayerSpec):
        return layer(*args, **kwargs)
    parts = {} if spec_or_layer.sublayers_spec is None else {"sublayers_spec": spec_or_layer.sublayers_spec}
    return layer(*args, **spec_or_layer.extra_kwargs, **parts, **kwargs)


class LayerDesc:
    """A Layer class and its arguments, to be built by the stage that runs it."""

    def __init__(self, layer_func_or_spec: Any, *inputs: Any, **kwargs: Any) -> None:
        self._spec, self.layer_func = layer_func_or_spec, get_spec_layer(layer_func_or_spec)
        self.inputs, self.kwargs = inputs, kwargs
        if not isinstance(self.layer_func, type) or not issubclass(self.layer_func, Layer):
            raise TypeError(f"LayerDesc takes a subclass of Layer, got {self.layer_func!r}.")

    def build_layer(self, **extra_kwargs: Any) -> Any:
        return build_spec_layer(self._spec, *self.inputs, **self.kwargs | extra_kwargs)

    def __repr__(self) -> str:
        return layer_to_str(self.layer_func.__name__, *self.inputs, **self.kwargs)


class SharedLayerDesc(LayerDesc):
    """Descriptions with one `key` share the weights named by `shared_weight_attr`, also between stages."""

    def __init__(
        self,
        key: str,
        layer_func: Any,
        forward_func: Callable[..., Any] | None = None,
        shared_weight_attr: str | list[str] = "weight",
        *inputs: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(layer_func, *inputs, **kwargs)
        self.layer_name, self.forward_func = key, forward_func
        self.shared_weight_attr = (
            [shared_weight_attr] if isinstance(shared_weight_attr, str) else shared_weight_attr
        )


class LocalSharedLayerDesc(SharedLayerDesc):
    """For layers that share weights within one stage."""


def _name(entry: Any) -> str:
    if isinstance(entry, LayerDesc):
        return entry.layer_func.__name__  # type: ignore[no-any-return]
    return getattr(entry, "__name__", type(entry).__name__)


class SegmentLayers:
    """Cuts a list of layers: "uniform"ly, evenly by "layer:<regex>" of their class names, or at given places."""

    def __init__(
        self,
        layers_desc: Sequence[Any],
        num_parts: int,
        method: str | list[int] = "uniform",
        num_virtual_pipeline_stage: int | None = None,
    ) -> None:
        self._layers_desc, self.method = layers_desc, method
        self.num_parts, self.num_items = num_parts * (num_virtual_pipeline_stage or 1), len(layers_desc)
        if self.num_items < self.num_parts:
            raise AssertionError(f"{self.num_items} layers are too few for {self.num_parts} stages.")

    def uniform(self, num_items: int, num_parts: int) -> list[int]:
        size, extra = divmod(num_items, num_parts)
        return [0, *itertools.accumulate([size] * (num_parts - extra) + [size + 1] * extra)]

    def do_segment(self) -> list[int]:
        """Where each part begins, and where the last one ends."""
        method, parts = self.method, self.num_parts
        if isinstance(method, list):
            cuts = method if len(method) > parts else [*method, self.num_items]
            if len(cuts) != parts + 1 or cuts != sorted(cuts) or (cuts[0], cuts[-1]) != (0, self.num_items):
                raise ValueError(f"seg_method {method} does not cut {self.num_items} layers into {parts} parts.")
            return cuts
        if method == "uniform":
            return self.uniform(self.num_items, parts)
        if not method.startswith("layer:"):
            raise ValueError(f"seg_method must be 'uniform', 'layer:<name>' or a list, got {method!r}.")
        pattern = re.compile(method.removeprefix("layer:"), re.IGNORECASE)
        ends = [index + 1 for index, each in enumerate(self._layers_desc) if pattern.search(_name(each))]
        if not ends or len(ends) % parts:
            raise AssertionError(f"The {len(ends)} layers that match {method!r} do not divide into {parts} parts.")
        size = len(ends) // parts
        return [0, *ends[size - 1 : -1 : size], self.num_items]


class PipelineLayerChunk(Layer):
    """One of the several runs of layers that a stage has when there are virtual stages."""

    def __init__(self) -> None:
        super().__init__()
        self.run_function: list[Any] = []

    def append(self, sublayer: Any) -> None:
        if isinstance(sublayer, Layer):
            self.add_sublayer(str(len(self.run_function)), sublayer)
        self.run_function.append(sublayer)

    def get_run_function(self) -> list[Any]:
        return self.run_function


def _through(functions: Sequence[Any], value: Any) -> Any:
    for function in functions:
        value = function(value)
    return value


class PipelineLayer(Layer):
    """`layers` holds LayerDescs, Layers and functions. Each takes the last one's result as one argument."""

    def __init__(
        self,
        layers: Sequence[Any],
        num_stages: int | None = None,
        topology: CommunicateTopology | None = None,
        loss_fn: Any = None,
        seg_method: str | list[int] = "uniform",
        recompute_interval: int = 0,
        recompute_ctx: Any = None,
        num_virtual_pipeline_stages: int | None = None,
        use_cudagraph: bool = False,
        use_dualpipev: bool = False,
    ) -> None:
        super().__init__()
        if use_dualpipev:
            raise NotImplementedError("use_dualpipev is not supported by paddle_jax; leave it off.")
        check_offload("offload", recompute_interval and (recompute_ctx or {}).get("offload"))
        self._topo = _topology(num_stages, topology)
        self._num_stages, self._stage_id = self._topo.get_dim("pipe"), self._topo.get_coord(get_rank()).pipe
        self._num_virtual_pipeline_stages, self._running_chunk = num_virtual_pipeline_stages or 1, 0
        self._loss_fn = loss_fn if isinstance(loss_fn, list) else [loss_fn]
        self._recompute_interval, self.recompute_ctx = recompute_interval, recompute_ctx
        self._layers_desc, self._num_layers, self._use_dualpipev = list(layers), len(layers), False
        self.segment_parts = SegmentLayers(
            layers, self._num_stages, seg_method, num_virtual_pipeline_stages
        ).do_segment()
        self.shared_layers = LayerDict()
        self._model_chunks: list[PipelineLayerChunk] = []
        spans = list(itertools.pairwise(self.segment_parts))[self._stage_id :: self._num_stages]
        self._start_pos, self._end_pos = spans[0]
        seed = next_key()
        self._runs = [self._build(range(*span), seed) for span in spans]
        self.run_function = self._runs[0]
        self._shared_weights = self._share_weights()
        self._synchronize_shared_weights()

    def _built(self, entry: Any, seed: int) -> Any:
        """Each layer has a seed of its own, so its weights do not depend on how the model is cut."""
        before = default_generator.get_state()
        default_generator.manual_seed(seed)
        try:
            if not isinstance(entry, SharedLayerDesc):
                return entry.build_layer() if isinstance(entry, LayerDesc) else entry
            if entry.layer_name not in self.shared_layers:
                self.shared_layers[entry.layer_name] = entry.build_layer()
            layer = first = self.shared_layers[entry.layer_name]
            if entry.forward_func is None and type(first) is not entry.layer_func:
                layer = entry.build_layer()
                for name in entry.shared_weight_attr:
                    _tie(layer, getattr(layer, name), getattr(first, name))
            return layer if entry.forward_func is None else functools.partial(entry.forward_func, layer)
        finally:
            default_generator.set_state(before)

    def _build(self, indices: range, seed: int) -> list[Any]:
        run = [self._built(self._layers_desc[index], seed + index) for index in indices]
        shared = list(self.shared_layers.values())
        if self._num_virtual_pipeline_stages == 1:
            for index, each in zip(indices, run):
                if isinstance(each, Layer) and each not in shared:
                    self.add_sublayer(str(index), each)
            return run
        self._model_chunks.append(chunk := self.add_sublayer(str(indices.start), PipelineLayerChunk()))
        for each in run:
            chunk.append(each)
        return chunk.run_function  # type: ignore[no-any-return]

    def _share_weights(self) -> list[tuple[list[Tensor], Any]]:
        """The weights that this stage shares with others, each with the group of those stages."""
        stages: dict[str, set[int]] = {}
        names: dict[str, list[str]] = {}
        for index, entry in enumerate(self._layers_desc):
            if isinstance(entry, SharedLayerDesc):
                stages.setdefault(entry.layer_name, set()).add(stage := self.get_stage_from_index(index))
                if stage == self._stage_id:
                    names.setdefault(entry.layer_name, entry.shared_weight_attr)
        found = []
        for (key, users), pipeline in itertools.product(stages.items(), self._topo.get_comm_list("pipe")):
            if len(users) > 1 and (group := new_group([pipeline[stage] for stage in users])).is_member():
                weights = [getattr(self.shared_layers[key], name) for name in names[key]]
                for weight in weights:
                    weight.is_firstly_shared = group.rank == 0
                found.append((weights, group))
        return found

    def _synchronize_shared_weights(self) -> None:
        for weights, group in self._shared_weights:
            broadcast_in_place(weights, 0, group)

    def allreduce_shared_weight_gradients(self) -> None:
        for weights, group in self._shared_weights:
            reduce_gradients(weights, group, 1.0)

    def get_stage_from_index(self, layer_idx: int) -> int:
        if not 0 <= layer_idx < self._num_layers:
            raise AssertionError(f"There is no layer {layer_idx} among {self._num_layers}.")
        return sum(end <= layer_idx for end in self.segment_parts[1:]) % self._num_stages

    def get_num_virtual_stages(self) -> int:
        return self._num_virtual_pipeline_stages

    def get_model_chunks(self) -> list[PipelineLayerChunk] | None:
        return self._model_chunks or None

    def forward(self, input: Any, chunk_id: int | None = None) -> Any:
        """Run this stage's layers, or one chunk of them."""
        run = list(itertools.chain(*self._runs)) if chunk_id is None else self._runs[chunk_id]
        if not self._recompute_interval:
            return _through(run, input)
        for first in range(0, len(run), self._recompute_interval):
            part = functools.partial(_through, run[first : first + self._recompute_interval])
            input = recompute(part, input, use_reentrant=False)
        return input


def _tie(layer: Layer, own: Tensor, shared: Tensor) -> None:
    for each in layer.sublayers(include_self=True):
        each._parameters.update({name: shared for name, value in each._parameters.items() if value is own})


def _topology(stages: int | None, topology: CommunicateTopology | None) -> CommunicateTopology:
    if topology is None:
        if stages is None:
            raise ValueError("PipelineLayer needs `num_stages` or a `topology`.")
        if get_world_size() % stages:
            raise ValueError(f"{get_world_size()} ranks do not divide into {stages} stages.")
        hcg = topologies._HYBRID_PARALLEL_GROUP
        if hcg is not None and hcg.get_pipe_parallel_world_size() == stages > 1:
            return hcg.topology()
        return CommunicateTopology(["data", "pipe", "model"], [get_world_size() // stages, stages, 1])
    if stages not in (None, topology.get_dim("pipe")):
        raise AssertionError(f"num_stages is {stages}, but the topology has {topology.get_dim('pipe')}.")
    return topology
