"""What to do around a fork, on the systems that have one."""

import os
from collections.abc import Callable


def in_child(after: Callable[[], object], before: Callable[[], object] = lambda: None) -> None:
    """Call `after` in each forked child, and `before` in the parent ahead of the fork."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=before, after_in_child=after)
