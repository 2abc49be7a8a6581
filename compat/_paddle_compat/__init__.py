"""Serves paddle_jax under the name `paddle`, including the private paths that Paddle code imports."""

from .facades import borrowed
from .finder import install, module_at
