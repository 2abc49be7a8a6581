"""English corpora. As in Paddle, `word_idx` has bytes for words and str for the marks, such as "<unk>"."""

import codecs
import re
import string
from collections import Counter
from typing import Any

import numpy as np

from ...dataset._files import Published, choice, reading, tar_contents, tar_files
from ...io import Dataset

_IMDB = Published(
    "https://dataset.bj.bcebos.com/imdb%2FaclImdb_v1.tar.gz", "7c2ac02c03563afcf9b574c7e56c153a", "imdb"
)
_TREEBANK = Published(
    "https://dataset.bj.bcebos.com/imikolov%2Fsimple-examples.tgz", "30177ea32e27c525793142b6bf2c8e2d", "imikolov"
)
_REVIEW = re.compile(r"aclImdb/(train|test)/(pos|neg)/")
_PUNCTUATION = string.punctuation.encode()


def _vocabulary(counts: Counter[Any], above: int) -> dict[Any, int]:
    """The words seen more than `above` times, most frequent first, and then "<unk>"."""
    words = [word for word, count in counts.items() if count > above]
    words.sort(key=lambda word: (-counts[word], word.encode() if isinstance(word, str) else word))
    return {word: index for index, word in enumerate([*words, "<unk>"])}


class Imdb(Dataset):
    """Film reviews as (word ids, [label]), where 0 is positive. Words seen `cutoff` times or fewer are unknown."""

    def __init__(
        self, data_file: str | None = None, mode: str = "train", cutoff: int = 150, download: bool = True
    ) -> None:
        self.mode = choice("mode", mode, ("train", "test"))
        self.data_file = _IMDB.unless(download, data_file=data_file)
        counts: Counter[bytes] = Counter()
        reviews: dict[str, list[bytes]] = {"pos": [], "neg": []}
        with reading(self.data_file, "the IMDB reviews"):
            for name, content in tar_files(self.data_file, ".txt"):
                if place := _REVIEW.search(name):
                    text = content.removeprefix(codecs.BOM_UTF8).translate(None, _PUNCTUATION).lower()
                    counts.update(text.split())
                    if place[1] == self.mode:
                        reviews[place[2]].append(text)
            if not any(reviews.values()):
                raise ValueError(f"it holds no reviews under aclImdb/{self.mode}/")
        self.word_idx = _vocabulary(counts, cutoff)
        unknown, texts = self.word_idx["<unk>"], reviews["pos"] + reviews["neg"]
        self.docs = [[self.word_idx.get(word, unknown) for word in text.split()] for text in texts]
        self.labels = [0] * len(reviews["pos"]) + [1] * len(reviews["neg"])

    def __getitem__(self, idx: int) -> tuple[np.ndarray, np.ndarray]:
        return np.array(self.docs[idx], np.int64), np.array([self.labels[idx]])

    def __len__(self) -> int:
        return len(self.docs)


class Imikolov(Dataset):
    """The Penn Treebank as tuples of `window_size` ids ("NGRAM"), or as (ids, next ids) for each sentence ("SEQ").

    For "SEQ", a positive `window_size` leaves out the sentences that are longer.
    """

    def __init__(
        self,
        data_file: str | None = None,
        data_type: str = "NGRAM",
        window_size: int = -1,
        mode: str = "train",
        min_word_freq: int = 50,
        download: bool = True,
    ) -> None:
        self.data_type = choice("data_type", data_type, ("NGRAM", "SEQ"))
        self.mode = choice("mode", mode, ("train", "test"))
        if self.data_type == "NGRAM" and window_size < 0:
            raise AssertionError(f"N-grams need a window_size, got {window_size}.")
        self.window_size, self.min_word_freq = window_size, min_word_freq
        self.data_file = _TREEBANK.unless(download, data_file=data_file)
        with reading(self.data_file, "the Penn Treebank"):
            texts = tar_contents(
                self.data_file, *(f"data/ptb.{each}.txt" for each in ("train", "valid", self.mode))
            )
        train, valid, sentences = (
            [["<s>", *line.split(), "<e>"] for line in text.removeprefix(codecs.BOM_UTF8).splitlines()]
            for text in texts
        )
        self.word_idx = _vocabulary(Counter(word for each in train + valid for word in each), min_word_freq)
        unknown = self.word_idx["<unk>"]
        self.data: list[tuple[Any, ...]] = []
        for sentence in sentences:
            ids = [self.word_idx.get(word, unknown) for word in sentence]
            if self.data_type == "NGRAM":
                self.data += [tuple(ids[end - window_size : end]) for end in range(window_size, len(ids) + 1)]
            elif not 0 < window_size < len(ids) - 1:
                self.data.append((ids[:-1], ids[1:]))

    def __getitem__(self, idx: int) -> tuple[np.ndarray, ...]:
        return tuple(map(np.array, self.data[idx]))

    def __len__(self) -> int:
        return len(self.data)
