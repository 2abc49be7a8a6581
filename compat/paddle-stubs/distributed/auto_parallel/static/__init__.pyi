# Written by `python -m tests.api.stubs`.
from . import engine as engine
from . import utils as utils
