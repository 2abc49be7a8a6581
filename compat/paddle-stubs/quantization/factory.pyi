# Written by `python -m tests.api.stubs`.
from paddle.quantization.quanters import QuanterFactory as _QuanterFactory
from paddle.quantization.quanters import QuanterFactory as QuanterFactory
from paddle.quantization import quanter as quanter
ObserverFactory = _QuanterFactory
