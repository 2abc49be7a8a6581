# Written by `python -m tests.api.stubs`.
from paddle.nn import Layer as Layer
from paddle.nn.quant.qat import QuanterStub as QuanterStub
from paddle.nn.quant import Stub as Stub
