# Written by `python -m tests.api.stubs`.
from typing import Any
_DataLoaderIterBase: Any
_DataLoaderIterMultiProcess: Any
_DataLoaderIterSingleProcess: Any
_current_expected_place: Any
from paddle.base import core as core
from paddle.io import default_collate_fn as default_collate_fn
from paddle.io import default_convert_fn as default_convert_fn
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.profiler.utils import in_profiler_mode as in_profiler_mode
paddle: Any
from paddle import profiler as profiler
