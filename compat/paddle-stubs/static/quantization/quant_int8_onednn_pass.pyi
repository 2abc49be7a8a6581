# Written by `python -m tests.api.stubs`.
from typing import Any
IrGraph: Any
QuantInt8MkldnnPass: Any
QuantInt8OnednnPass: Any
from paddle.utils import deprecated as deprecated
