# Written by `python -m tests.api.stubs`.
from paddle.quantization.quanters import QuanterFactory
from typing import Any
from paddle.quantization import BaseObserver as BaseObserver
from paddle.quantization.observers import GroupWiseWeightObserver as GroupWiseWeightObserver
from paddle.quantization.observers import GroupWiseWeightObserverLayer as GroupWiseWeightObserverLayer
paddle: Any
ObserverFactory = QuanterFactory
