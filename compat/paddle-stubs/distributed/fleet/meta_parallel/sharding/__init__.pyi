# Written by `python -m tests.api.stubs`.
from . import group_sharded_optimizer_stage2 as group_sharded_optimizer_stage2
from . import group_sharded_stage2 as group_sharded_stage2
from . import group_sharded_stage3 as group_sharded_stage3
from . import group_sharded_utils as group_sharded_utils
