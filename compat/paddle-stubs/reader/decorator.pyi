# Written by `python -m tests.api.stubs`.
from paddle.reader import cache as cache
from paddle.reader import chain as chain
from paddle.reader import firstn as firstn
from paddle.reader import map_readers as map_readers
from paddle.reader import shuffle as shuffle
