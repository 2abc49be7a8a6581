# Written by `python -m tests.api.stubs`.
from . import send_recv as send_recv
from . import utils as utils
from paddle.geometric import send_u_recv as send_u_recv
from paddle.geometric import send_ue_recv as send_ue_recv
from paddle.geometric import send_uv as send_uv
