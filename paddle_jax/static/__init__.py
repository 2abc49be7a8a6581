"""Static mode: build a Program of ops, then run it in an Executor."""

from .. import _lazy
from . import _control_flow
from ._executor import BuildStrategy, CompiledProgram, Executor
from ._input_spec import InputSpec
from ._program import Block, Operation, Program
from ._scope import Scope, global_scope, scope_guard
from ._stager import data, default_main_program, default_startup_program, program_guard
from ._variable import Variable

__getattr__ = _lazy.loader(__name__)
