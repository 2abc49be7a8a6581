"""Says what to do about a NumPy that is too old, before JAX fails on it somewhere deep."""

import numpy as np

if np.__version__.startswith("1."):
    raise ImportError(
        f"paddle_jax needs NumPy 2, but this is NumPy {np.__version__}; a library has probably pinned it. "
        'Run `pip install "numpy>=2"`, and then `paddle-jax install LIBRARY`, which overrides such pins.'
    )
