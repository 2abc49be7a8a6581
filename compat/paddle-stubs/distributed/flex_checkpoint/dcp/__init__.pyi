# Written by `python -m tests.api.stubs`.
from . import full_param as full_param
from . import load_state_dict as load_state_dict
from . import metadata as metadata
from . import save_state_dict as save_state_dict
from . import sharded_weight as sharded_weight
from . import utils as utils
