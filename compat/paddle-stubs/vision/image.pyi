# Written by `python -m tests.api.stubs`.
from paddle.vision import get_image_backend as get_image_backend
from paddle.vision import image_load as image_load
from paddle.vision import set_image_backend as set_image_backend
from paddle.utils import try_import as try_import
