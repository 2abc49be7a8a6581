"""The runner puts this folder first on PYTHONPATH, so that a script's child processes get paddle_jax too."""

import _paddle_compat

_paddle_compat.install()
