# Written by `python -m tests.api.stubs`.
from paddle.incubate import graph_khop_sampler as graph_khop_sampler
from paddle.incubate import graph_reindex as graph_reindex
from paddle.incubate import graph_sample_neighbors as graph_sample_neighbors
from paddle.incubate import graph_send_recv as graph_send_recv
from paddle.incubate import softmax_mask_fuse as softmax_mask_fuse
from paddle.incubate import softmax_mask_fuse_upper_triangle as softmax_mask_fuse_upper_triangle
