"""`paddle.framework.recall_error`: the tags that job schedulers look for in a training log."""

from paddle_jax import Tensor

AADIFF_ERROR = "PaddleRecall error(101): AAdiff"
LOSS_NAN_ERROR = "PaddleRecall error(102): LossNan"
SHARDING_PAD_NON_ZERO_ERROR = "PaddleRecall error(103): ShardingPadNonZero"
LOSS_INF_ERROR = "PaddleRecall error(104): LossInf"


def check_naninf(tensor: Tensor) -> str | None:
    if tensor.isnan().any():
        return LOSS_NAN_ERROR
    return LOSS_INF_ERROR if tensor.isinf().any() else None
