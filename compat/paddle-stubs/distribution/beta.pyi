# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import Beta as Beta
from paddle.distribution import dirichlet as dirichlet
from paddle.distribution import exponential_family as exponential_family
paddle: Any
