# Written by `python -m tests.api.stubs`.
from . import manipulation as manipulation
from . import math as math
from paddle.geometric import segment_max as segment_max
from paddle.geometric import segment_mean as segment_mean
from paddle.geometric import segment_min as segment_min
from paddle.geometric import segment_sum as segment_sum
