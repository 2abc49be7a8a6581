# Written by `python -m tests.api.stubs`.
from typing import Any
class FSFileExistsError(FileExistsError):
    ...
class FSFileNotExistsError(FileNotFoundError):
    ...
HDFSClient: Any
from paddle.distributed.fleet.utils import LocalFS as LocalFS
from paddle.base import core as core
logger: Any
