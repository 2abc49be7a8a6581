# Written by `python -m tests.api.stubs`.
from paddle import distributed
from typing import Any
from paddle.distributed import ColWiseParallel as ColWiseParallel
ConvParallel: Any
from paddle.distributed import PrepareLayerInput as PrepareLayerInput
from paddle.distributed import PrepareLayerOutput as PrepareLayerOutput
from paddle.distributed import RowWiseParallel as RowWiseParallel
from paddle.distributed import SequenceParallelBegin as SequenceParallelBegin
from paddle.distributed import SequenceParallelDisable as SequenceParallelDisable
from paddle.distributed import SequenceParallelEnable as SequenceParallelEnable
from paddle.distributed import SequenceParallelEnd as SequenceParallelEnd
paddle: Any
dist = distributed
