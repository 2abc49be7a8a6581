# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from typing import Any
from paddle.nn import AdaptiveLogSoftmaxWithLoss as AdaptiveLogSoftmaxWithLoss
from paddle.nn import BCELoss as BCELoss
from paddle.nn import BCEWithLogitsLoss as BCEWithLogitsLoss
from paddle.nn import CTCLoss as CTCLoss
from paddle.nn import CosineEmbeddingLoss as CosineEmbeddingLoss
from paddle.nn import CrossEntropyLoss as CrossEntropyLoss
from paddle.nn import GaussianNLLLoss as GaussianNLLLoss
from paddle.nn import HSigmoidLoss as HSigmoidLoss
from paddle.nn import HingeEmbeddingLoss as HingeEmbeddingLoss
from paddle.nn import KLDivLoss as KLDivLoss
from paddle.nn import L1Loss as L1Loss
from paddle.nn import Layer as Layer
from paddle.nn import MSELoss as MSELoss
from paddle.nn import MarginRankingLoss as MarginRankingLoss
from paddle.nn import MultiLabelMarginLoss as MultiLabelMarginLoss
from paddle.nn import MultiLabelSoftMarginLoss as MultiLabelSoftMarginLoss
from paddle.nn import MultiMarginLoss as MultiMarginLoss
from paddle.nn import NLLLoss as NLLLoss
from paddle.nn import PoissonNLLLoss as PoissonNLLLoss
from paddle.nn import RNNTLoss as RNNTLoss
from paddle.nn import SmoothL1Loss as SmoothL1Loss
from paddle.nn import SoftMarginLoss as SoftMarginLoss
from paddle.nn import TripletMarginLoss as TripletMarginLoss
from paddle.nn import TripletMarginWithDistanceLoss as TripletMarginWithDistanceLoss
from paddle import base as base
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
F = functional
