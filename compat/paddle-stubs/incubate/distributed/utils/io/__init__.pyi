# Written by `python -m tests.api.stubs`.
from typing import Any
from . import dist_save as dist_save
from . import save_for_auto as save_for_auto
save: Any
save_for_auto_inference: Any
