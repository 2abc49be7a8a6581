# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.autograd import backward as backward
from paddle.utils.download import check_and_create_dir as check_and_create_dir
from paddle.base import core as core
from paddle.base import framework as framework
paddle: Any
