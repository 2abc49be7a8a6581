# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Sequence
from typing import Any
from typing import overload
from . import bwd_graph_utils as bwd_graph_utils
from . import cpp_extension as cpp_extension
from . import dlpack as dlpack
from . import download as download
from . import inplace_utils as inplace_utils
from . import install_check as install_check
from . import layers_utils as layers_utils
from . import lazy_import as lazy_import
from . import unique_name as unique_name
def assert_same_structure(nest1: Any, nest2: Any, check_types: bool = True, skip_if: Any = None) -> None: 'Raise unless two nests have the same shape. What `skip_if` holds true of matches anything.'
def convert_to_list(value: Any, n: int, name: str, dtype: Any = ...) -> list[Any]: '`n` numbers, from one or from a sequence of `n`.'
def deprecated(update_to: str = '', since: str = '', reason: str = '', level: int = 0) -> Callable[..., Any]: 'A decorator that says so in the docstring. At `level` 1 a call also warns, and at 2 it raises.'
def flatten(nest: Any) -> list[Any]: 'The leaves, with those of a dict in the order of its sorted keys.'
def is_sequence(seq: Any) -> bool: 'Whether `seq` is a nest, and not a leaf.'
def map_structure(func: Callable[..., Any], *structure: Any) -> Any: 'Apply `func` to the matching leaves of equally shaped nests.'
def pack_sequence_as(structure: Any, flat_sequence: Sequence[Any]) -> Any: 'The inverse of `flatten`.'
def require_version(min_version: str, max_version: str | None = None) -> None: 'Raise unless the Paddle release that paddle_jax follows lies between the two, inclusive.'
def run_check() -> None: 'Compile and run a product and its gradient on the current device, and say whether they are right.'
def try_import(module_name: str, err_msg: str | None = None) -> Any: 'Import a module, or raise an ImportError that says what to install.\n\nArgs:\n    module_name: As `import` would take it.\n    err_msg: A message to raise instead.\n\nExample:\n    >>> paddle.utils.try_import("math").sqrt(4)\n    2.0'
