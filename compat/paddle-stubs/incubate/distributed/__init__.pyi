# Written by `python -m tests.api.stubs`.
from . import fleet as fleet
from . import utils as utils
