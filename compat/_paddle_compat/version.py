"""`paddle.version`: the Paddle release whose behaviour paddle_jax follows."""

import paddle_jax

from .paths import PADDLE_VERSION

full_version = PADDLE_VERSION
major, minor, patch = full_version.split(".")
rc = "0"
commit = f"paddle_jax-{paddle_jax.__version__}"
is_tagged = True


def cuda() -> str:
    """The CUDA release that JAX was built for, or "False", as in Paddle."""
    if not paddle_jax.is_compiled_with_cuda():
        return "False"
    number = int(paddle_jax._core.place.devices("gpu")[0].client.platform_version.split()[-1])
    return f"{number // 1000}.{number % 1000 // 10}"


def show() -> None:
    print(f"full_version: {full_version}\ncommit: {commit}\ncuda: {cuda()}")
