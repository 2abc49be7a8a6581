# Written by `python -m tests.api.stubs`.
from . import ps_factory as ps_factory
from . import ps_program_builder as ps_program_builder
