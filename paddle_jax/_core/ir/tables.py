"""Arrays that NumPy works out from sizes alone, such as the pixels that a resize reads."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import jax
import numpy as np
from jax.extend.core import Primitive

from .dim import Dim, Size

table_p = Primitive("table")
table_p.def_abstract_eval(lambda shape, dtype, **_: jax.core.ShapedArray(shape, dtype))


def is_known(thing: Any) -> bool:
    """Whether a size, or a nesting of tuples, is free of symbols."""
    return all(map(is_known, thing)) if isinstance(thing, tuple) else not isinstance(thing, Dim)


def table(function: Callable[..., np.ndarray], shape: tuple[Size, ...], dtype: np.dtype, *arguments: Any) -> Any:
    """`function(*arguments)`. If symbols are among them, it is called once their numbers are known.

    The function must be a plain one, with no closure.
    """
    if is_known(arguments):
        return function(*arguments).astype(dtype, copy=False)
    return table_p.bind(function=function, arguments=arguments, shape=shape, dtype=dtype)
