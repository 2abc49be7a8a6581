"""fleet's logger."""

import logging

__all__ = ["get_log_level_code", "get_log_level_name", "layer_to_str", "logger", "set_log_level"]

logger = logging.getLogger("paddle.distributed.fleet")
logger.setLevel(logging.INFO)
logger.addHandler(logging.StreamHandler())
logger.propagate = False


def set_log_level(level: int | str) -> None:
    if not isinstance(level, int | str):
        raise AssertionError(f"A log level is a name or a number, got {level!r}.")
    logger.setLevel(level.upper() if isinstance(level, str) else level)


def get_log_level_code() -> int:
    return logger.getEffectiveLevel()


def get_log_level_name() -> str:
    return logging.getLevelName(get_log_level_code())  # type: ignore[no-any-return]


def layer_to_str(base: str, *args: object, **kwargs: object) -> str:
    return f"{base}({', '.join([*map(str, args), *(f'{key}={each}' for key, each in kwargs.items())])})"
