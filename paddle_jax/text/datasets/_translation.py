"""Sentence pairs as (source ids, target ids, next target ids)."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from ...dataset._files import Published, choice, lines, reading, tar_contents, tar_files
from ...io import Dataset

_WMT14 = Published("http://paddlemodels.bj.bcebos.com/wmt/wmt14.tgz", "0791583d57d5beb693b9414c5b36798c", "wmt14")
_WMT16 = Published(
    "http://paddlemodels.bj.bcebos.com/wmt/wmt16.tar.gz", "0c38be43600334966403524a40dcd81e", "wmt16"
)
_START, _END, _UNKNOWN = _MARKS = ("<s>", "<e>", "<unk>")
_LONGEST_WMT14_SENTENCE = 80
# In the order of WMT16's columns, with the size of each language's whole vocabulary.
_LANGUAGES = {"en": 11250, "de": 19220}


def _pairs(content: bytes) -> list[list[list[str]]]:
    rows = (line.split("\t") for line in lines(content))
    return [[sentence.split() for sentence in row] for row in rows if len(row) == 2]


def _numbered(words: Iterable[str]) -> dict[str, int]:
    return {word: index for index, word in enumerate(words)}


def _oriented(vocabulary: dict[str, int], reverse: bool) -> dict[Any, Any]:
    return {index: word for word, index in vocabulary.items()} if reverse else vocabulary


def _check_sizes(**sizes: int) -> None:
    for name, size in sizes.items():
        if size <= 0:
            raise AssertionError(f"{name} must be given, and positive; got {size}.")


class _SentencePairs(Dataset):
    src_dict: dict[str, int]
    trg_dict: dict[str, int]

    def _encode(self, pairs: list[list[list[str]]]) -> None:
        unknown = _MARKS.index(_UNKNOWN)
        self.src_ids, targets = (
            [[vocabulary.get(word, unknown) for word in (_START, *pair[side], _END)] for pair in pairs]
            for side, vocabulary in enumerate((self.src_dict, self.trg_dict))
        )
        self.trg_ids, self.trg_ids_next = [ids[:-1] for ids in targets], [ids[1:] for ids in targets]

    def __getitem__(self, idx: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return np.array(self.src_ids[idx]), np.array(self.trg_ids[idx]), np.array(self.trg_ids_next[idx])

    def __len__(self) -> int:
        return len(self.src_ids)


class WMT14(_SentencePairs):
    """A subset of WMT14 French and English, with the first `dict_size` words of its own vocabularies."""

    def __init__(
        self, data_file: str | None = None, mode: str = "train", dict_size: int = -1, download: bool = True
    ) -> None:
        self.mode, self.dict_size = choice("mode", mode, ("train", "test", "gen")), dict_size
        _check_sizes(dict_size=dict_size)
        self.data_file = _WMT14.unless(download, data_file=data_file)
        with reading(self.data_file, "WMT14"):
            vocabularies = tar_contents(self.data_file, "src.dict", "trg.dict")
            self.src_dict, self.trg_dict = (_numbered(lines(each)[:dict_size]) for each in vocabularies)
            texts = tar_files(self.data_file, f"{self.mode}/{self.mode}")
            pairs = [pair for _, content in texts for pair in _pairs(content)]
        # The source's length counts its two marks, and the target's does not.
        self._encode([pair for pair in pairs if max(len(pair[0]) + 2, len(pair[1])) <= _LONGEST_WMT14_SENTENCE])

    def get_dict(self, reverse: bool = False) -> tuple[dict[Any, Any], dict[Any, Any]]:
        """The source and target vocabularies: from word to id, or with `reverse` from id to word."""
        return _oriented(self.src_dict, reverse), _oriented(self.trg_dict, reverse)


class WMT16(_SentencePairs):
    """Multi30K English and German, from `lang` to the other. Vocabularies are the commonest training words."""

    def __init__(
        self,
        data_file: str | None = None,
        mode: str = "train",
        src_dict_size: int = -1,
        trg_dict_size: int = -1,
        lang: str = "en",
        download: bool = True,
    ) -> None:
        self.mode, self.lang = choice("mode", mode, ("train", "test", "val")), choice("lang", lang, _LANGUAGES)
        _check_sizes(src_dict_size=src_dict_size, trg_dict_size=trg_dict_size)
        self.data_file = _WMT16.unless(download, data_file=data_file)
        direction = 1 if self.lang == "en" else -1
        whole_sizes = [*_LANGUAGES.values()][::direction]
        self.src_dict_size, self.trg_dict_size = map(min, (src_dict_size, trg_dict_size), whole_sizes)
        with reading(self.data_file, "WMT16"):
            texts = tar_contents(self.data_file, "wmt16/train", f"wmt16/{self.mode}")
            training, pairs = ([pair[::direction] for pair in _pairs(text)] for text in texts)
        counts = (
            Counter(word for pair in training for word in pair[side] if word not in _MARKS) for side in (0, 1)
        )
        self.src_dict, self.trg_dict = (
            _numbered([*_MARKS, *dict(count.most_common(size - len(_MARKS)))])
            for count, size in zip(counts, (src_dict_size, trg_dict_size))
        )
        self._encode(pairs)

    def get_dict(self, lang: str, reverse: bool = False) -> dict[Any, Any]:
        """A language's vocabulary: from word to id, or with `reverse` from id to word."""
        return _oriented(
            self.src_dict if choice("lang", lang, _LANGUAGES) == self.lang else self.trg_dict, reverse
        )
