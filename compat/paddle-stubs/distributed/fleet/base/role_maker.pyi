# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed.fleet import PaddleCloudRoleMaker as PaddleCloudRoleMaker
from paddle.distributed.fleet import Role as Role
from paddle.distributed.fleet import UserDefinedRoleMaker as UserDefinedRoleMaker
from paddle.base import core as core
paddle: Any
