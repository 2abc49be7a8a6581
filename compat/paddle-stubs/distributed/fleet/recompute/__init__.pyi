# Written by `python -m tests.api.stubs`.
from collections.abc import Iterable
from contextlib import _GeneratorContextManager
from paddle._unnamed import Current
from paddle._unnamed import ThreadState
from typing import Any
from typing import overload
from paddle.nn import Sequential as Sequential
def check_offload(option: str, asked: Any) -> None: 'On a CPU, tensors are on the host already.'
def check_recompute_necessary(inputs: Any) -> None: 'Warn if no input needs a gradient.'
current: Current
def mark(ops: Iterable[Any]) -> None: 'Have backward run these ops again. Of nested marks, the outermost counts.'
from paddle.distributed.fleet.utils import recompute as recompute
from paddle.incubate.distributed.fleet import recompute_hybrid as recompute_hybrid
from paddle.incubate.distributed.fleet import recompute_sequential as recompute_sequential
state: ThreadState
def switch_rng_state_tracker(rng_state: Any, tracker: Any, numpy_state: Any = None, random_state: Any = None, custom_state: Any = None, custom_get_state_func: Any = None, custom_set_state_func: Any = None) -> _GeneratorContextManager[None]: 'Draw from the given states inside a `with` block, and carry on from the present ones after it.'
