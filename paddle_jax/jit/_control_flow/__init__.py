"""Branches and loops on tensors, captured as `lax.cond` and `lax.while_loop`.

The path that the data takes is run for real, so that a capture which fails can carry on eagerly from there. Only
the other branch, or a loop body whose types changed, is run speculatively.
"""

from .branches import branch
from .loops import loop
from .paths import Variables
