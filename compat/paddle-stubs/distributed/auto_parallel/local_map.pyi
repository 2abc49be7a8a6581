# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.utils import flatten as flatten
from paddle.distributed import local_map as local_map
from paddle.utils import pack_sequence_as as pack_sequence_as
paddle: Any
dist = distributed
