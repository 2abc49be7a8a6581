# Written by `python -m tests.api.stubs`.
from . import dcp as dcp
