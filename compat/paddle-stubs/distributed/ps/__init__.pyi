# Written by `python -m tests.api.stubs`.
from . import the_one_ps as the_one_ps
from . import utils as utils
