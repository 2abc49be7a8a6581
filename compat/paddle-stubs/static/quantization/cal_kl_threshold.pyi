# Written by `python -m tests.api.stubs`.
from paddle.quantization.imperative.ptq_quantizer import cal_kl_threshold as cal_kl_threshold
