# Written by `python -m tests.api.stubs`.
from . import mpu as mpu
