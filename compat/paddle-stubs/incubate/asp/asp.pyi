# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.base import core as core
from paddle.incubate.asp import decorate as decorate
from paddle.framework import dygraph_only as dygraph_only
from paddle.static import global_scope as global_scope
paddle: Any
from paddle.static import program_guard as program_guard
from paddle.incubate.asp import prune_model as prune_model
from paddle.incubate.asp import reset_excluded_layers as reset_excluded_layers
from paddle.incubate.asp import set_excluded_layers as set_excluded_layers
