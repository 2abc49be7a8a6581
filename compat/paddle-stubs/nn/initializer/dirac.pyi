# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn.initializer import Dirac as Dirac
from paddle.nn.initializer import Initializer as Initializer
from paddle.common_ops_import import VarDesc as VarDesc
from paddle import _C_ops as _C_ops
_current_expected_place: Any
from paddle import base as base
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import core as core
from paddle.base import framework as framework
from paddle import in_dynamic_mode as in_dynamic_mode
paddle: Any
from paddle import pir as pir
from paddle.utils import unique_name as unique_name
