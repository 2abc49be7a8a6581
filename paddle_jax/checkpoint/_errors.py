"""Why a file cannot be loaded."""

# Containers may lie this deep inside one another.
MAX_DEPTH = 100


class CheckpointError(ValueError):
    """A file that cannot be loaded. The message names the file and the cause."""


class EmptyCheckpointError(CheckpointError, EOFError):
    """There is nothing to read. Paddle raises EOFError for this."""


class Refusal(Exception):
    """Raised by the readers with the cause alone; the file's name is added on the way out."""


def too_deep() -> Refusal:
    return Refusal(f"its containers nest more than {MAX_DEPTH} levels deep, or contain themselves")


def needs_trust(what: str) -> Refusal:
    return Refusal(
        f"it holds {what}, and rebuilding that can run any code. If you trust the file, pass allow_pickle=True "
        "or set PADDLE_JAX_ALLOW_PICKLE=1"
    )
