# Written by `python -m tests.api.stubs`.
from numpy.typing import NDArray
from paddle import Tensor
from paddle.io import Dataset
from paddle.nn import Layer
from typing import Any
from typing import overload
from . import datasets as datasets
class Conll05st(Dataset):
    "For each predicate of a sentence, nine arrays of the sentence's length.\n\nThey are the words; the five words around the predicate, one array each; the predicate; a mark on those five\nwords; and the labels."
    data_file: Any
    emb_file: Any
    label_dict: Any
    labels: Any
    predicate_dict: Any
    predicates: Any
    sentences: Any
    target_dict_file: Any
    verb_dict_file: Any
    word_dict: Any
    word_dict_file: Any
    def __getitem__(self, idx: int) -> tuple[NDArray[Any], ...]: ...
    def __init__(self, data_file: Any = None, word_dict_file: Any = None, verb_dict_file: Any = None, target_dict_file: Any = None, emb_file: Any = None, download: bool = True) -> None: ...
    def __len__(self) -> int: ...
    def get_dict(self) -> tuple[dict[str, int], dict[str, int], dict[str, int]]: ...
    def get_embedding(self) -> str: 'The path of the file of word vectors.'
class Imdb(Dataset):
    'Film reviews as (word ids, [label]), where 0 is positive. Words seen `cutoff` times or fewer are unknown.'
    data_file: Any
    docs: Any
    labels: Any
    mode: Any
    word_idx: Any
    def __getitem__(self, idx: int) -> tuple[NDArray[Any], NDArray[Any]]: ...
    def __init__(self, data_file: Any = None, mode: str = 'train', cutoff: int = 150, download: bool = True) -> None: ...
    def __len__(self) -> int: ...
class Imikolov(Dataset):
    'The Penn Treebank as tuples of `window_size` ids ("NGRAM"), or as (ids, next ids) for each sentence ("SEQ").\n\nFor "SEQ", a positive `window_size` leaves out the sentences that are longer.'
    data: Any
    data_file: Any
    data_type: Any
    min_word_freq: Any
    mode: Any
    window_size: Any
    word_idx: Any
    def __getitem__(self, idx: int) -> tuple[NDArray[Any], ...]: ...
    def __init__(self, data_file: Any = None, data_type: str = 'NGRAM', window_size: int = -1, mode: str = 'train', min_word_freq: int = 50, download: bool = True) -> None: ...
    def __len__(self) -> int: ...
class Movielens(Dataset):
    'MovieLens 1M as (user, gender, age group, job, film, genres, title words, [2 * stars - 5]).\n\nAs in Paddle, the split is drawn after `numpy.random.seed(rand_seed)`, which later draws notice.'
    categories_dict: Any
    data: Any
    data_file: Any
    mode: Any
    movie_info: Any
    movie_title_dict: Any
    rand_seed: Any
    test_ratio: Any
    user_info: Any
    def __getitem__(self, idx: int) -> tuple[NDArray[Any], ...]: ...
    def __init__(self, data_file: Any = None, mode: str = 'train', test_ratio: float = 0.1, rand_seed: int = 0, download: bool = True) -> None: ...
    def __len__(self) -> int: ...
class UCIHousing(Dataset):
    'Boston house prices as (13 scaled features, [price]). The first four fifths are for training.'
    data: Any
    data_file: Any
    dtype: Any
    mode: Any
    def __getitem__(self, idx: int) -> tuple[NDArray[Any], NDArray[Any]]: ...
    def __init__(self, data_file: Any = None, mode: str = 'train', download: bool = True) -> None: ...
    def __len__(self) -> int: ...
class ViterbiDecoder(Layer):
    '`viterbi_decode` with fixed `transitions`.'
    include_bos_eos_tag: Any
    name: Any
    transitions: Any
    def __init__(self, transitions: Tensor, include_bos_eos_tag: bool = True, name: str | None = None) -> None: ...
    def forward(self, potentials: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]: ...
class WMT14(Dataset):
    'A subset of WMT14 French and English, with the first `dict_size` words of its own vocabularies.'
    data_file: Any
    dict_size: Any
    mode: Any
    src_dict: Any
    src_ids: Any
    trg_dict: Any
    trg_ids: Any
    trg_ids_next: Any
    def __getitem__(self, idx: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]: ...
    def __init__(self, data_file: Any = None, mode: str = 'train', dict_size: int = -1, download: bool = True) -> None: ...
    def __len__(self) -> int: ...
    def get_dict(self, reverse: bool = False) -> tuple[dict[Any, Any], dict[Any, Any]]: 'The source and target vocabularies: from word to id, or with `reverse` from id to word.'
class WMT16(Dataset):
    'Multi30K English and German, from `lang` to the other. Vocabularies are the commonest training words.'
    data_file: Any
    lang: Any
    mode: Any
    src_dict: Any
    src_dict_size: Any
    src_ids: Any
    trg_dict: Any
    trg_dict_size: Any
    trg_ids: Any
    trg_ids_next: Any
    def __getitem__(self, idx: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]: ...
    def __init__(self, data_file: Any = None, mode: str = 'train', src_dict_size: int = -1, trg_dict_size: int = -1, lang: str = 'en', download: bool = True) -> None: ...
    def __len__(self) -> int: ...
    def get_dict(self, lang: str, reverse: bool = False) -> dict[Any, Any]: "A language's vocabulary: from word to id, or with `reverse` from id to word."
def viterbi_decode(potentials: Tensor, transition_params: Tensor, lengths: Tensor, include_bos_eos_tag: bool = True, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'The best score of each sequence, and its tags, padded with 0 to the longest of `lengths`.\n\n`potentials` is `[batch, steps, tags]`. With `include_bos_eos_tag`, the last row of `transition_params` is\nadded to the first step and, as in Paddle, the row before it to the last step.'
