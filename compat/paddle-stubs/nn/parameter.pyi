# Written by `python -m tests.api.stubs`.
from paddle.nn import Parameter as _Parameter
from paddle.nn import Parameter as Parameter
EagerParamBase = _Parameter
