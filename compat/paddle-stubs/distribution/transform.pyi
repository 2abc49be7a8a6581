# Written by `python -m tests.api.stubs`.
from enum import Enum
from paddle.nn import functional
from typing import Any
from paddle.distribution import AbsTransform as AbsTransform
from paddle.distribution import AffineTransform as AffineTransform
from paddle.distribution import ChainTransform as ChainTransform
from paddle.distribution import ExpTransform as ExpTransform
from paddle.distribution import IndependentTransform as IndependentTransform
from paddle.distribution import PowerTransform as PowerTransform
from paddle.distribution import ReshapeTransform as ReshapeTransform
from paddle.distribution import SigmoidTransform as SigmoidTransform
from paddle.distribution import SoftmaxTransform as SoftmaxTransform
from paddle.distribution import StackTransform as StackTransform
from paddle.distribution import StickBreakingTransform as StickBreakingTransform
from paddle.distribution import TanhTransform as TanhTransform
from paddle.distribution import Transform as Transform
class Type(Enum):
    'What kind of mapping a transform is.'
    BIJECTION = ...
    INJECTION = ...
    SURJECTION = ...
    OTHER = ...
from paddle.distribution import constraint as constraint
from paddle.distribution import distribution as distribution
paddle: Any
from paddle.distribution import transformed_distribution as transformed_distribution
from paddle.distribution import variable as variable
F = functional
