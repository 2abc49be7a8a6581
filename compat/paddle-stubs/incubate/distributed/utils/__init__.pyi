# Written by `python -m tests.api.stubs`.
from . import io as io
