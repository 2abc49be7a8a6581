# Written by `python -m tests.api.stubs`.
from paddle.base.dygraph import Tracer as Tracer
from paddle import _C_ops as _C_ops
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.base import core as core
from paddle.base import framework as framework
