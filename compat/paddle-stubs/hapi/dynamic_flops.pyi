# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle import flops as flops
from paddle import nn as nn
paddle: Any
