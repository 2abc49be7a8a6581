"""This process's place in a job, as Paddle's launcher describes it in the environment."""

import os

from .. import _lazy

__all__ = ["get_rank", "get_world_size"]
__getattr__ = _lazy.loader(__name__)


def get_rank() -> int:
    return int(os.environ.get("PADDLE_TRAINER_ID", "0"))


def get_world_size() -> int:
    return int(os.environ.get("PADDLE_TRAINERS_NUM", "1"))
