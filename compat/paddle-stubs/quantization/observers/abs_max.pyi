# Written by `python -m tests.api.stubs`.
from paddle.quantization.quanters import QuanterFactory
from typing import Any
from paddle.quantization.observers import AbsmaxObserver as AbsmaxObserver
from paddle.quantization.observers import AbsmaxObserverLayer as AbsmaxObserverLayer
from paddle.quantization import BaseObserver as BaseObserver
paddle: Any
ObserverFactory = QuanterFactory
