# Written by `python -m tests.api.stubs`.
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.geometric import sample_neighbors as sample_neighbors
from paddle.geometric import weighted_sample_neighbors as weighted_sample_neighbors
