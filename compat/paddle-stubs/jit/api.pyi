# Written by `python -m tests.api.stubs`.
from paddle.nn import Parameter as _Parameter
from typing import Any
from typing import overload
from paddle.static import BuildStrategy as BuildStrategy
from paddle.static import Executor as Executor
from paddle.nn import Layer as Layer
from paddle.nn import Parameter as Parameter
class ProgramTranslator:
    "Paddle 2's switch for `to_static`."
    def enable(self, enable: bool) -> None: ...
    @classmethod
    def get_instance(cls) -> ProgramTranslator: ...
from paddle.jit import StaticFunction as StaticFunction
from paddle.jit import TranslatedLayer as TranslatedLayer
from paddle.static import Variable as Variable
_current_expected_place: Any
from paddle.base import core as core
from paddle.base import dygraph as dygraph
from paddle.framework import dygraph_only as dygraph_only
from paddle.jit import ignore_module as ignore_module
from paddle.jit import load as load
from paddle.jit.dy2static import logging_utils as logging_utils
paddle: Any
from paddle.jit import save as save
from paddle.static import save_inference_model as save_inference_model
from paddle.static import scope_guard as scope_guard
from paddle.jit import to_static as to_static
from paddle.framework import use_pir_api as use_pir_api
EagerParamBase = _Parameter
