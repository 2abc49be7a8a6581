"""Functions for graph networks: message passing, segments, and sampling of neighbours."""

from .. import _lazy
from ._messages import segment_max, segment_mean, segment_min, segment_sum, send_u_recv, send_ue_recv, send_uv
from ._subgraphs import reindex_graph, reindex_heter_graph, sample_neighbors, weighted_sample_neighbors

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
