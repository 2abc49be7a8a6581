"""An optimizer's step as an op. Its slots and learning rate are persistables, under Paddle's names."""

from __future__ import annotations

import copy
import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import optimizer as optimizers
from .._core import dtypes
from .._core.access import array_of, dtype_of, shape_of, value_of
from .._core.base import names
from .._core.dispatch import mutation, staging
from .._core.dispatch.convert import from_host
from .._core.ir.value import zeros
from .._core.tensor import Tensor, wrap
from ..nn import clip as clips
from ..optimizer import Optimizer
from ..optimizer._fused import RuleOptimizer
from ..optimizer._optimizer import rate_factor
from ..regularizer import L1Decay, L2Decay
from ._catalog import register
from ._program import Operation
from ._stager import Stager, default_startup_program
from ._variable import Variable

_CLASSES = {
    name: kind
    for name, kind in vars(optimizers).items()
    if inspect.isclass(kind) and issubclass(kind, RuleOptimizer)
}
_CLIPS = {name: getattr(clips, name) for name in clips.__all__}
_PENALTIES = {"L1Decay": L1Decay, "L2Decay": L2Decay}
# Arguments that are saved in another form: for each parameter, or as a variable.
_SAVED_APART = ("parameters", "learning_rate", "weight_decay", "lamb_weight_decay", "grad_clip")
_PARAMETER_OPTIONS = ("optimize_attr", "regularizer", "need_clip")


def _stateless(optimizer: Optimizer) -> Any:
    twin = copy.copy(optimizer)
    twin._drop_state()
    twin._keys, twin._taken_keys, twin._param_groups = {}, set(), []
    return twin


def _options(optimizer: Any) -> dict[str, Any]:
    """The arguments that would make this optimizer again."""
    known = {key.lstrip("_"): each for key, each in vars(optimizer).items()}
    known |= {"batch_num": known.get("n"), "use_lowprecision_moment": not optimizer._wide_slots}
    wanted = [name for name in inspect.signature(type(optimizer)).parameters if name not in _SAVED_APART]
    options = {name: known[name] for name in wanted if name in known and not callable(known[name])}
    return {name: each.item() if isinstance(each, Tensor) else each for name, each in options.items()}


class Recipe:
    """How a group of parameters is updated. It follows the user's optimizer, if that is in this process."""

    def __init__(self, model: Any, settings: list[dict[str, Any]], source: Optimizer | None = None) -> None:
        self.model, self.settings, self.source = model, settings, source
        self._rate_seen = None if source is None else source._learning_rate
        self._worker: tuple[list[Tensor], Any] = ([], None)

    def __repr__(self) -> str:
        return type(self.model).__name__

    def description(self) -> dict[str, Any]:
        """The recipe as plain data. Raises TypeError if it has parts that the user wrote."""
        model, clip = self.model, self.model._grad_clip
        penalties = [each["regularizer"] or model.regularization for each in self.settings]
        for part, stock in ((model, _CLASSES), (clip, _CLIPS), *((each, _PENALTIES) for each in penalties)):
            if part is not None and type(part) not in stock.values():
                raise TypeError(f"the class {type(part).__name__}, which is not Paddle's own")
        parameters = [
            {
                "rate": each["optimize_attr"].get("learning_rate", 1.0) * each["ratio"],
                "decay": each["decay"],
                "penalty": penalty and [type(penalty).__name__, penalty._coeff],
                "clipped": each["need_clip"],
            }
            for each, penalty in zip(self.settings, penalties)
        ]
        return {
            "class": type(model).__name__,
            "options": _options(model) | {"learning_rate": float(model._learning_rate)},
            "clip": clip and [type(clip).__name__, vars(clip)],
            "parameters": parameters,
        }

    @classmethod
    def from_description(cls, saved: dict[str, Any]) -> Recipe:
        clip = saved["clip"] and _CLIPS[saved["clip"][0]](**saved["clip"][1])
        settings = [
            {
                "optimize_attr": {"learning_rate": each["rate"]},
                "regularizer": each["penalty"] and _PENALTIES[each["penalty"][0]](each["penalty"][1]),
                "need_clip": each["clipped"],
                "ratio": 1.0,
                "decay": each["decay"],
            }
            for each in saved["parameters"]
        ]
        return cls(_CLASSES[saved["class"]](parameters=[], grad_clip=clip, **saved["options"]), settings)

    def rate(self, held: Tensor) -> float:
        """The learning rate: the scope's, unless a scheduler or `set_lr` has a say."""
        wanted = None if self.source is None else self.source._learning_rate
        if self.source is not None and (not isinstance(wanted, float) or wanted != self._rate_seen):
            self._rate_seen = wanted
            mutation.assign(held, from_host(np.full(shape_of(held), self.source.get_lr(), dtype_of(held))))
        return float(held)

    def worker(self, parameters: list[Tensor], slots: list[dict[str, Tensor]]) -> Any:
        """An eager optimizer whose slots are these tensors."""
        tensors = [*parameters, *(each for held in slots for each in held.values())]
        known, worker = self._worker
        if len(known) == len(tensors) and all(a is b for a, b in zip(known, tensors)):
            return worker
        worker = _stateless(self.model)
        for parameter, held, settings in zip(parameters, slots, self.settings, strict=True):
            vars(parameter).update({key: settings[key] for key in _PARAMETER_OPTIONS})
            if "master" in held:
                worker._master_weights[worker._key(parameter)] = held["master"]
            for name in held.keys() - {"master"}:
                worker._accumulators[name][worker._key(held.get("master", parameter))] = held[name]
        factors = {p: (each["ratio"], each["decay"]) for p, each in zip(parameters, self.settings)}
        worker._rate_and_decay = factors.__getitem__
        self._worker = tensors, worker
        return worker


@register("optimize")
def _optimize(
    recipe: Recipe,
    rate: Tensor,
    parameters: list[Tensor],
    gradients: list[Tensor],
    slots: list[dict[str, Tensor]],
    skip: Tensor | None = None,
) -> None:
    worker = recipe.worker(parameters, slots)
    worker._learning_rate, worker._auxiliary_vars = recipe.rate(rate), {"found_inf": skip}
    # Copies, so that clipping does not reach a gradient that is fetched.
    worker._apply_optimize(None, None, [(p, wrap(value_of(g))) for p, g in zip(parameters, gradients)])


def filled(stager: Stager, name: str, shape: Sequence[int], dtype: Any, value: Any) -> Variable:
    """A persistable that the startup program fills with `value`."""
    variable = stager.persistable(name, shape, dtype)
    stager.start(variable, "full", list(shape), value, variable.dtype)
    return variable


def _new_slots(stager: Stager, model: Any, parameter: Variable) -> dict[str, Variable]:
    blank, stand_in = _stateless(model), wrap(zeros(parameter._sizes, parameter._kind))
    stand_in.name = parameter.name
    with staging.suspended():
        blank._create_accumulators(blank._block(), [stand_in])
    slots = {}
    for name, slot in blank._slots_of(stand_in).items():
        first = array_of(slot).item(0) if slot.size else 0
        slots[name] = filled(stager, slot.name, slot.shape, slot.dtype, first)
    for master in blank._master_weights.values():
        slots["master"] = stager.persistable(master.name, master.shape, master.dtype)
        stager.start(slots["master"], "cast", parameter, master.dtype)
    return slots


def _settings(model: Any, parameter: Any) -> dict[str, Any]:
    ratio, decay = model._rate_and_decay(parameter) if isinstance(model, RuleOptimizer) else (1.0, 0.0)
    return {
        "optimize_attr": {"learning_rate": rate_factor(parameter)},
        "regularizer": getattr(parameter, "regularizer", None),
        "need_clip": getattr(parameter, "need_clip", True),
        "ratio": ratio,
        "decay": decay,
    }


def append_optimizer(stager: Stager, optimizer: Optimizer, params_grads: Any) -> list[Operation]:
    """Add one update for each group of parameters."""
    remaining = [(p, g) for p, g in params_grads if g is not None and not p.stop_gradient]
    # A second `minimize` with one optimizer shares its slots and its rate.
    made = vars(optimizer).setdefault("_persistables", {}).setdefault(default_startup_program(), {})
    if None not in made:
        kind = dtypes.FLOAT64 if dtypes.default_float() == dtypes.FLOAT64 else dtypes.FLOAT32
        made[None] = filled(stager, names.generate("learning_rate"), [], kind, optimizer.get_lr())
    added = []
    for group in [*(optimizer._param_groups if optimizer._is_grouped() else ()), None]:
        members = set(group["params"]) if group else {p for p, _ in remaining}
        pairs, remaining = ([pair for pair in remaining if (pair[0] in members) == side] for side in (True, False))
        if not pairs:
            continue
        model = _stateless(optimizer)
        model._learning_rate = float(optimizer.get_lr())
        if group:
            model._update_param_group(group)
            model._grad_clip = group["grad_clip"]
        parameters = [stager.lift(parameter) for parameter, _ in pairs]
        for each in parameters:
            if each.name not in made:
                made[each.name] = _new_slots(stager, model, each)
        recipe = Recipe(model, [_settings(model, parameter) for parameter, _ in pairs], optimizer)
        args = [recipe, made[None], parameters, [g for _, g in pairs], [made[each.name] for each in parameters]]
        if (skip := optimizer._get_auxiliary_var("found_inf")) is not None:
            args.append(skip)
        added.append(stager.append("optimize", args, writes=parameters, role="optimize"))
    return added
