# Written by `python -m tests.api.stubs`.
from . import distributed_strategy as distributed_strategy
from . import role_maker as role_maker
from . import topology as topology
from . import util_factory as util_factory
