# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.losses import BCELoss as BCELoss
from paddle_jax.nn.layers.losses import BCEWithLogitsLoss as BCEWithLogitsLoss
from paddle_jax.nn.layers.losses import CTCLoss as CTCLoss
from paddle_jax.nn.layers.losses import CosineEmbeddingLoss as CosineEmbeddingLoss
from paddle_jax.nn.layers.losses import CrossEntropyLoss as CrossEntropyLoss
from paddle_jax.nn.layers.losses import GaussianNLLLoss as GaussianNLLLoss
from paddle_jax.nn.layers.losses import HingeEmbeddingLoss as HingeEmbeddingLoss
from paddle_jax.nn.layers.losses import SmoothL1Loss as _HuberLoss
HuberLoss = _HuberLoss
from paddle_jax.nn.layers.losses import KLDivLoss as KLDivLoss
from paddle_jax.nn.layers.losses import L1Loss as L1Loss
from paddle_jax.nn.layers.losses import MSELoss as MSELoss
from paddle_jax.nn.layers.losses import MarginRankingLoss as MarginRankingLoss
from paddle_jax.nn.layers.losses import MultiLabelMarginLoss as MultiLabelMarginLoss
from paddle_jax.nn.layers.losses import MultiLabelSoftMarginLoss as MultiLabelSoftMarginLoss
from paddle_jax.nn.layers.losses import MultiMarginLoss as MultiMarginLoss
from paddle_jax.nn.layers.losses import NLLLoss as NLLLoss
from paddle_jax.nn.layers.losses import PoissonNLLLoss as PoissonNLLLoss
from paddle_jax.nn.layers.losses import RNNTLoss as RNNTLoss
from paddle_jax.nn.layers.losses import SmoothL1Loss as SmoothL1Loss
from paddle_jax.nn.layers.losses import SoftMarginLoss as SoftMarginLoss
from paddle_jax.nn.layers.losses import TripletMarginLoss as TripletMarginLoss
from paddle_jax.nn.layers.losses import TripletMarginWithDistanceLoss as TripletMarginWithDistanceLoss
def __getattr__(name: str) -> Any: ...
