"""Paddle's private module paths, and the modules of paddle_jax in which their names are looked up."""

PADDLE_VERSION = "3.3.1"


def _under(parent: str, children: str, *sources: str) -> dict[str, tuple[str, ...]]:
    return {f"{parent}.{child}": sources for child in children.split()}


_FRAMEWORK = ("paddle_jax.framework", "_paddle_compat.framework", "paddle_jax.checkpoint")
_LAYERS = ("paddle_jax.nn", "_paddle_compat.layers")

# Keys leave out the leading "paddle."; a path that paddle_jax has itself keeps its own names too.
SOURCES: dict[str, tuple[str, ...]] = {
    "base": (*_FRAMEWORK, "paddle_jax.static"),
    **_under("base", "param_attr data_feeder layer_helper", *_FRAMEWORK),
    **_under("base", "framework executor backward", *_FRAMEWORK, "paddle_jax.static"),
    **_under("base", "dygraph dygraph.base", *_FRAMEWORK, "_paddle_compat.modes"),
    "base.core": ("_paddle_compat.core",),
    "base.libpaddle": ("_paddle_compat.core",),
    "base.unique_name": ("paddle_jax.utils.unique_name",),
    "common_ops_import": _FRAMEWORK,
    "framework": _FRAMEWORK,
    **_under("framework", "dtype framework io random", *_FRAMEWORK),
    "framework.core": ("_paddle_compat.core",),
    "random": ("paddle_jax", "_paddle_compat.core"),
    "version": ("_paddle_compat.version",),
    "autograd.py_layer": ("paddle_jax.autograd",),
    **_under(
        "tensor",
        "attribute creation einsum logic manipulation math ops random search stat to_string",
        "paddle_jax",
    ),
    "tensor.linalg": ("paddle_jax.linalg", "paddle_jax"),
    "nn.layer": _LAYERS,
    **_under(
        "nn.layer",
        "activation common container conv distance layers loss norm pooling rnn transformer vision",
        *_LAYERS,
    ),
    **_under("nn", "decode loss parameter", *_LAYERS),
    **_under(
        "nn.functional",
        "activation common conv distance extension input loss norm pooling vision",
        "paddle_jax.nn.functional",
    ),
    **_under(
        "nn.initializer",
        "assign constant dirac initializer kaiming normal orthogonal uniform xavier",
        "paddle_jax.nn.initializer",
    ),
    **_under("nn.utils", "spectral_norm_hook transform_parameters weight_norm_hook", "paddle_jax.nn.utils"),
    **_under(
        "optimizer",
        "adadelta adagrad adam adamax adamw lamb momentum optimizer rmsprop sgd",
        "paddle_jax.optimizer",
    ),
    **_under("io", "dataloader reader", "paddle_jax.io"),
    **_under("io.dataloader", "batch_sampler collate dataset sampler worker", "paddle_jax.io"),
    "metric.metrics": ("paddle_jax.metric",),
    "distributed.parallel": ("paddle_jax.distributed",),
    **_under("jit", "api translated_layer", "paddle_jax.jit"),
    "static.io": ("paddle_jax.static",),
    "static.input": ("paddle_jax.static",),
    "vision.transforms.transforms": ("paddle_jax.vision.transforms",),
    **_under("vision.models", "alexnet googlenet", "paddle_jax.vision.models"),
}
