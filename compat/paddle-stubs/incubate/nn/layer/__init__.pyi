# Written by `python -m tests.api.stubs`.
from . import fused_dropout_add as fused_dropout_add
from . import fused_dropout_nd as fused_dropout_nd
from . import fused_linear as fused_linear
from . import fused_transformer as fused_transformer
