"""`dist.to_static`: a model, its loss and its optimizer as one call for each step."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from ... import amp, ops
from ..._core.access import value_of
from ..._core.base import meshes
from ..._core.runtime.grad_mode import grad_mode
from ..._core.tensor import Tensor
from ...incubate.optimizer import GradientMergeOptimizer
from ...nn import Layer
from ._training import ShardingStage1, ShardingStage2, ShardingStage3, shard_optimizer

STAGES = {1: ShardingStage1, 2: ShardingStage2, 3: ShardingStage3}


class _Options:
    """A group of settings. Others than the defaults may be set: they tune Paddle's communication."""

    def __init__(self, **defaults: Any) -> None:
        vars(self).update(enable=False, **defaults)

    def get(self, key: str, default: Any = None) -> Any:
        return vars(self).get(key, default)

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    def __repr__(self) -> str:
        return repr(vars(self))


class Strategy:
    """How `to_static` trains: `sharding`, `gradient_merge`, `pipeline` and `amp`, each with its `enable`."""

    _DEFAULTS: ClassVar[dict[str, dict[str, Any]]] = {
        "sharding": {"stage": 1, "degree": 8},
        "gradient_merge": {"k_steps": 1, "avg": True},
        "pipeline": {"schedule_mode": "1F1B", "micro_batch_size": 1, "accumulate_steps": 1},
        "amp": {
            "dtype": "float16",
            "level": "o1",
            "init_loss_scaling": 32768.0,
            "incr_every_n_steps": 1000,
            "decr_every_n_nan_or_inf": 2,
            "incr_ratio": 2.0,
            "decr_ratio": 0.8,
            "use_dynamic_loss_scaling": True,
            "custom_white_list": (),
            "custom_black_list": (),
            "use_master_grad": False,
            "use_promote": True,
        },
        "fused_passes": {"fused_passes_list": (), "gemm_epilogue": False, "dropout_add": False},
    }
    sharding: Any
    gradient_merge: Any
    pipeline: Any
    amp: Any
    fused_passes: Any

    def __init__(self, config: Mapping[str, Any] | None = None) -> None:
        if not isinstance(config, Mapping | None):
            raise ValueError(f"Strategy takes a dict, got {type(config).__name__}.")
        self.full_graph = True
        for name, defaults in self._DEFAULTS.items():
            setattr(self, name, _Options(**defaults))
        self.from_dict(config or {})

    def from_dict(self, config: Mapping[str, Any]) -> None:
        for name, given in config.items():
            vars(getattr(self, name)).update(given) if name in self._DEFAULTS else setattr(self, name, given)

    def to_dict(self) -> dict[str, Any]:
        return {name: each.to_dict() if isinstance(each, _Options) else each for name, each in vars(self).items()}

    def get(self, key: str, default: Any = None) -> Any:
        return vars(self).get(key, default)


class DistModel:
    """Call it with a batch's inputs and then its labels. It trains, evaluates or predicts, by its mode.

    Every rank makes the same calls, so each step is one fused program. Results come back as NumPy arrays.
    """

    def __init__(
        self,
        layer: Layer,
        loader: Any = None,
        loss: Callable[..., Any] | None = None,
        optimizer: Any = None,
        strategy: Strategy | None = None,
        metrics: Any = None,
        input_spec: Any = None,
    ) -> None:
        if metrics:
            raise NotImplementedError("DistModel computes no metrics; update them from what `predict` returns.")
        self._layer, self._loss, self._strategy = layer, loss, strategy or Strategy()
        self._label_count = len(input_spec[1]) if input_spec else _label_count(loader)
        self._scaler: Any = None
        self._optimizer = self._stepper = optimizer and self._configured(optimizer)
        merge = self._strategy.gradient_merge
        if optimizer and merge.enable:
            self._stepper = GradientMergeOptimizer(self._optimizer, merge.k_steps, merge.avg)
        self._switch("predict" if loss is None else "eval" if optimizer is None else "train")

    def _configured(self, optimizer: Any) -> Any:
        sharding, precision = self._strategy.sharding, self._strategy.amp
        if precision.enable:
            level, dtype = precision.level.upper(), precision.dtype
            inner = getattr(optimizer, "_inner_opt", optimizer)
            amp.decorate(self._layer, inner, level, dtype, master_grad=precision.use_master_grad)
            names = (
                "init_loss_scaling",
                "incr_ratio",
                "decr_ratio",
                "incr_every_n_steps",
                "decr_every_n_nan_or_inf",
            )
            options = {name: precision.get(name) for name in (*names, "use_dynamic_loss_scaling")}
            self._scaler = amp.GradScaler(**options) if dtype == "float16" else None
        if not sharding.enable or isinstance(getattr(optimizer, "_shard_fn", None), ShardingStage1):
            return optimizer
        mesh = next((each.process_mesh for each in self._layer.parameters() if each.is_dist()), None)
        dim = "dp" if mesh is not None and "dp" in mesh.dim_names else 0
        return shard_optimizer(optimizer, STAGES[sharding.stage](dim, mesh))

    def _switch(self, mode: str) -> None:
        if (mode != "predict" and self._loss is None) or (mode == "train" and self._optimizer is None):
            raise RuntimeError(f"To {mode}, to_static needs a loss{' and an optimizer' * (mode == 'train')}.")
        self._mode = mode
        self._layer.train() if mode == "train" else self._layer.eval()

    def train(self) -> None:
        self._switch("train")

    def eval(self) -> None:
        self._switch("eval")

    def predict(self) -> None:
        self._switch("predict")

    def _precision(self) -> contextlib.AbstractContextManager[Any]:
        options = self._strategy.amp
        if not options.enable:
            return contextlib.nullcontext()
        lists = list(options.custom_white_list), list(options.custom_black_list)
        return amp.auto_cast(True, *lists, options.level.upper(), options.dtype, options.use_promote)  # type: ignore[no-any-return]

    def _loss_of(self, batch: list[Any]) -> Tensor:
        assert self._loss is not None
        count = len(batch) - self._label_count
        with self._precision():
            outputs = self._layer(*batch[:count])
            return self._loss(*(outputs if isinstance(outputs, list | tuple) else [outputs]), *batch[count:])  # type: ignore[no-any-return]

    def _train(self, batch: list[Any]) -> Tensor:
        pipeline = self._strategy.pipeline
        count = pipeline.accumulate_steps if pipeline.enable else 1
        losses = []
        for micro_batch in zip(*(ops.split(each, count) if count > 1 else [each] for each in batch)):
            losses.append(self._loss_of(list(micro_batch)))
            share = losses[-1] / count if count > 1 else losses[-1]
            (self._scaler.scale(share) if self._scaler else share).backward()
        if self._scaler:
            self._scaler.step(self._stepper)
            self._scaler.update()
        else:
            self._stepper.step()
        result = ops.stack(losses).mean(0) if count > 1 else losses[0]
        self._stepper.clear_grad()
        return result.detach()  # type: ignore[no-any-return]

    def __call__(self, *args: Any) -> Any:
        batch = [item for each in args for item in (each if isinstance(each, list | tuple) else [each])]
        with grad_mode(self._mode == "train"):
            if self._mode == "predict":
                with self._precision():
                    outputs = self._layer(*batch)
            else:
                outputs = self._train(batch) if self._mode == "train" else self._loss_of(batch)
        if self._mode != "predict":
            return _read(outputs)
        return [_read(each) for each in (outputs if isinstance(outputs, list | tuple) else [outputs])]

    def state_dict(self, mode: str = "all", split_fusion: bool = True) -> dict[str, Tensor]:
        """The model's tensors ("param"), the optimizer's ("opt"), or "all"."""
        if mode not in ("param", "opt", "all"):
            raise ValueError(f"mode must be 'param', 'opt' or 'all', got {mode!r}.")
        state = dict(self._layer.state_dict()) if mode != "opt" else {}
        if mode != "param" and self._optimizer is not None:
            self._optimizer._create_accumulators(
                None, [p for p in self._optimizer._parameters() if not p.stop_gradient]
            )
            state |= self._stepper.state_dict()
        return state

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        own = self._layer.state_dict()
        rest = {key: each for key, each in state_dict.items() if key not in own}
        if rest and self._optimizer is not None:
            self._stepper.set_state_dict(rest)
        if len(rest) < len(state_dict):
            self._layer.set_state_dict(state_dict)


def _read(tensor: Tensor) -> Any:
    """None on a rank outside the tensor's mesh, such as an early stage of a pipeline."""
    return tensor.numpy() if meshes.is_held_here(value_of(tensor).get()) else None


def _label_count(loader: Any) -> int:
    """A batch is [inputs, labels], either of which may be a list. One sample tells, and costs no epoch."""
    plain = getattr(loader, "_dataloader", loader)
    if plain is None or plain.collate_fn is not None or plain._is_stream:
        fields = None if plain is None else next(iter(plain))
    else:
        fields = plain.dataset[0]
    if isinstance(fields, dict):
        fields = [fields[key] for key in getattr(loader, "_keys", None) or fields]
    labels = fields[-1] if isinstance(fields, list | tuple) else None
    return len(labels) if isinstance(labels, list | tuple) and not isinstance(labels[0], int | float) else 1


def to_static(
    layer: Layer,
    loader: Any = None,
    loss: Callable[..., Any] | None = None,
    optimizer: Any = None,
    strategy: Strategy | None = None,
    input_spec: Any = None,
) -> DistModel:
    """A `DistModel`: in train mode given a loss and an optimizer, in eval mode given a loss, else to predict."""
    return DistModel(layer, loader, loss, optimizer, strategy, input_spec=input_spec)
