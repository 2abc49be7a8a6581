"""Which quanters each layer gets."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from .. import nn
from ..nn.quant.qat import QuantedConv2D, QuantedLinear, QuanterStub, Stub

__all__ = ["DEFAULT_QAT_LAYER_MAPPINGS", "QuantConfig", "SingleLayerConfig"]

DEFAULT_QAT_LAYER_MAPPINGS: dict[type, type] = {
    Stub: QuanterStub,
    nn.Linear: QuantedLinear,
    nn.Conv2D: QuantedConv2D,
}


class SingleLayerConfig(NamedTuple):
    """The factories for one layer; None leaves that tensor alone."""

    activation: Any
    weight: Any

    def __str__(self) -> str:
        return f"activation: {self.activation}\nweight: {self.weight}"


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _layer_class(kind: Any) -> type:
    if not (isinstance(kind, type) and issubclass(kind, nn.Layer)):
        raise AssertionError(f"Expected a subclass of Layer, got {kind!r}.")
    return kind


class QuantConfig:
    """A layer takes the config for its name, else that for its class, else its parent's, else this one."""

    def __init__(self, activation: Any, weight: Any) -> None:
        self.global_config = (
            None if activation is None and weight is None else SingleLayerConfig(activation, weight)
        )
        self.qat_layer_mappings = dict(DEFAULT_QAT_LAYER_MAPPINGS)
        self.default_qat_layer_mapping = dict(DEFAULT_QAT_LAYER_MAPPINGS)
        self.customized_leaves: list[type] = []
        self._prefix2config: dict[str, SingleLayerConfig] = {}
        self._type2config: dict[type, SingleLayerConfig] = {}
        self._layer2config: dict[nn.Layer, SingleLayerConfig] = {}
        self._described: list[str] = []

    def add_layer_config(self, layer: Any, activation: Any = None, weight: Any = None) -> None:
        """For a layer or a list of them. It holds for copies of the model too."""
        self.add_name_config([each.full_name() for each in _listed(layer)], activation, weight)

    def add_name_config(self, layer_name: Any, activation: Any = None, weight: Any = None) -> None:
        """For a `full_name()` or a list of them."""
        self._prefix2config |= dict.fromkeys(_listed(layer_name), SingleLayerConfig(activation, weight))

    def add_type_config(self, layer_type: Any, activation: Any = None, weight: Any = None) -> None:
        """For a class or a list of them, without their subclasses."""
        self._type2config |= dict.fromkeys(
            map(_layer_class, _listed(layer_type)), SingleLayerConfig(activation, weight)
        )

    def add_qat_layer_mapping(self, source: type, target: type) -> None:
        """Replace each `source` with `target(layer, its config)`."""
        self.qat_layer_mappings[_layer_class(source)] = _layer_class(target)

    def add_customized_leaf(self, layer_type: type) -> None:
        """Observe the input of such a layer, and not those of its sublayers."""
        self.customized_leaves.append(layer_type)

    def _assigned(self, parent: nn.Layer, inherited: Any, prefix: str) -> Iterator[tuple[str, nn.Layer, Any]]:
        for name, layer in parent.named_children():
            config = self._prefix2config.get(layer.full_name(), self._type2config.get(type(layer), inherited))
            if config is not None:
                yield prefix + name, layer, config
            yield from self._assigned(layer, config, f"{prefix}{name}.")

    def _specify(self, model: nn.Layer) -> None:
        found = list(self._assigned(model, self.global_config, ""))
        self._layer2config = {layer: config for _, layer, config in found}
        self._described = [f"{name} ({type(layer).__name__}): {config!r}" for name, layer, config in found]

    def _get_config_by_layer(self, layer: nn.Layer) -> SingleLayerConfig | None:
        return self._layer2config.get(layer)

    def _is_quantifiable(self, layer: nn.Layer) -> bool:
        return layer in self._layer2config

    def details(self) -> str:
        """The config of each layer of the last model, or before any, the rules."""
        return "\n".join(self._described) or str(self)

    def __str__(self) -> str:
        rules = [
            f"{key}: {config!r}" for key, config in (*self._type2config.items(), *self._prefix2config.items())
        ]
        return "\n".join([f"Global config:\n{self.global_config}", *rules])
