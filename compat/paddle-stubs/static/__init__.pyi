# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import amp as amp
from . import nn as nn
from paddle_jax.static._program import Block as Block
from paddle_jax.static._executor import BuildStrategy as BuildStrategy
from paddle_jax.static._executor import CompiledProgram as CompiledProgram
from paddle_jax.static._executor import Executor as Executor
from paddle_jax.static._extras import ExponentialMovingAverage as ExponentialMovingAverage
from paddle_jax.static._input_spec import InputSpec as InputSpec
from paddle_jax.static._program import Operation as Operation
from paddle_jax.static._variable import StaticParameter as _Parameter
Parameter = _Parameter
from paddle_jax.static._python import Print as Print
from paddle_jax.static._program import Program as Program
from paddle_jax.static._scope import Scope as Scope
from paddle_jax.static._variable import PublicVariable as _Variable
Variable = _Variable
from paddle_jax.static._extras import WeightNormParamAttr as WeightNormParamAttr
from paddle_jax.static._extras import accuracy as accuracy
from paddle_jax.static._backward import append_backward as append_backward
from paddle_jax.static._extras import auc as auc
from paddle_jax.static._extras import cpu_places as cpu_places
from paddle_jax.static._extras import create_global_var as create_global_var
from paddle_jax.nn._parameter import create_parameter as create_parameter
from paddle_jax.static._extras import ctr_metric_bundle as ctr_metric_bundle
from paddle_jax.static._extras import cuda_places as cuda_places
from paddle_jax.static._stager import data as data
from paddle_jax.static._stager import default_main_program as default_main_program
from paddle_jax.static._stager import default_startup_program as default_startup_program
from paddle_jax.static._saving import deserialize_persistables as deserialize_persistables
from paddle_jax.static._saving import deserialize_program as deserialize_program
def device_guard(device: str | None = None) -> Any: 'A hint where the ops inside should run. A Program runs on one device, so it changes nothing.'
from paddle_jax.static._scope import global_scope as global_scope
from paddle_jax.static._backward import gradients as gradients
from paddle_jax.static._extras import is_persistable as is_persistable
from paddle_jax.static._saving import load as load
from paddle_jax.static._saving import load_from_file as load_from_file
from paddle_jax.static._saving import load_inference_model as load_inference_model
from paddle_jax.static._saving import load_program_state as load_program_state
def name_scope(prefix: str | None = None) -> Any: "In Paddle it labels ops for its graph viewer, and changes no variable's name. Here it does nothing."
from paddle_jax.static._saving import normalize_program as normalize_program
def program_guard(main_program: Any, startup_program: Any = None) -> Any: 'Make these the default Programs inside a `with` block.'
from paddle_jax.static._python import py_func as py_func
from paddle_jax.static._saving import save as save
from paddle_jax.static._saving import save_inference_model as save_inference_model
from paddle_jax.static._saving import save_to_file as save_to_file
def scope_guard(scope: Any) -> Any: 'Make `scope` the global one inside a `with` block.'
from paddle_jax.static._saving import serialize_persistables as serialize_persistables
from paddle_jax.static._saving import serialize_program as serialize_program
from paddle_jax.static._saving import set_program_state as set_program_state
from paddle_jax.static._extras import setitem as setitem
def __getattr__(name: str) -> Any: ...
