# Written by `python -m tests.api.stubs`.
from typing import Any
IrGraph: Any
Quant2Int8MkldnnPass: Any
Quant2Int8OnednnPass: Any
from paddle.base import core as core
from paddle.utils import deprecated as deprecated
