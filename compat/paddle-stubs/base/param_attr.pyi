# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle import ParamAttr as ParamAttr
from paddle.regularizer import WeightDecayRegularizer as WeightDecayRegularizer
from paddle.static import WeightNormParamAttr as WeightNormParamAttr
from paddle.nn.clip import check_type as check_type
paddle: Any
