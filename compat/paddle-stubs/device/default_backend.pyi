# Written by `python -m tests.api.stubs`.
from paddle.cuda import get_device_properties as get_device_properties
