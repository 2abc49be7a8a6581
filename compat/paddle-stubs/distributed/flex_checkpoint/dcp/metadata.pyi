# Written by `python -m tests.api.stubs`.
from paddle.distributed.checkpoint import LocalTensorIndex as LocalTensorIndex
from paddle.distributed.checkpoint import LocalTensorMetadata as LocalTensorMetadata
from paddle.distributed.checkpoint import Metadata as Metadata
