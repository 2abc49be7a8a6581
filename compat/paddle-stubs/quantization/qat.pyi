# Written by `python -m tests.api.stubs`.
from paddle.quantization import QAT as QAT
from paddle.quantization.ptq import Quantization as Quantization
