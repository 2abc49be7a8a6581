"""Private helpers of `paddle.framework.io`, which libraries use in loaders of their own."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Any

import numpy as np


def _parse_every_object(obj: Any, condition_func: Callable[[Any], bool], convert_func: Callable[..., Any]) -> Any:
    """Convert the parts of a nest that meet the condition. Dicts and lists are changed in place."""

    def parsed(part: Any) -> Any:
        if condition_func(part):
            return convert_func(part)
        if type(part) in (tuple, set):
            return type(part)(map(parsed, part))
        if type(part) is list:
            part[:] = map(parsed, part)
        elif type(part) in (dict, OrderedDict):
            part.update({key: parsed(each) for key, each in part.items()})
        return part

    return parsed(obj)


def _transformed_from_lodtensor(obj: Any) -> bool:
    return isinstance(obj, np.ndarray)


def _transformed_from_varbase(obj: Any) -> bool:
    return isinstance(obj, tuple) and len(obj) == 2 and isinstance(obj[0], str) and isinstance(obj[1], np.ndarray)


def _to_LodTensor(ndarray: np.ndarray) -> Any:
    from paddle_jax.static._scope import DenseTensor

    if not isinstance(ndarray, np.ndarray):
        raise TypeError(f"Expected a numpy.ndarray, got {type(ndarray).__name__}.")
    tensor = DenseTensor()
    tensor.set(ndarray)
    return tensor
