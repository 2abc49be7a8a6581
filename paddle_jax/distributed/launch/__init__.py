"""`python -m paddle.distributed.launch script.py`: runs a script once for each rank."""

from .main import launch

__all__ = ["launch"]
