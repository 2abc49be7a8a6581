# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import ProcessMesh as ProcessMesh
from paddle.static import Variable as Variable
from paddle.base import core as core
paddle: Any
from paddle.base.libpaddle import pir as pir
from paddle.distributed.auto_parallel import split_mesh as split_mesh
from paddle.framework import use_pir_api as use_pir_api
