"""Text and table data sets, downloaded or read from local files; see docs/data.md."""

from ... import _lazy
from ._corpora import Imdb, Imikolov
from ._roles import Conll05st
from ._tables import Movielens, UCIHousing
from ._translation import WMT14, WMT16

__all__ = ["WMT14", "WMT16", "Conll05st", "Imdb", "Imikolov", "Movielens", "UCIHousing"]
__getattr__ = _lazy.loader(__name__)
