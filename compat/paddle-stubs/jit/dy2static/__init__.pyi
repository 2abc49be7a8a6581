# Written by `python -m tests.api.stubs`.
from . import logging_utils as logging_utils
from . import program_translator as program_translator
