"""CoNLL 2005's test set for semantic role labelling."""

import gzip
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ...dataset._files import Published, lines, reading, tar_contents
from ...io import Dataset


def _published(name: str, md5: str) -> Published:
    return Published(f"http://paddlemodels.bj.bcebos.com/conll05st{name}", md5, "conll05st")


_DATA = _published("/conll05st-tests.tar.gz", "387719152ae52d60422c016e92a742fc")
_WORDS = _published("%2FwordDict.txt", "ea7fb7d4c75cc6254716f0177a506baa")
_VERBS = _published("%2FverbDict.txt", "0d2977293bbb6cbefab5b0f97db1e77c")
_TARGETS = _published("%2FtargetDict.txt", "d8c7f03ceb5fc2e5a0fa7503a4353751")
_EMBEDDING = _published("%2Femb", "bf436eb0faa1f6f9103017f8be57cdb7")
_BRACKETS = re.compile(r"(?:\(([^*]+))?\*(\))?")
_CONTEXT = 2


def _entries(path: str) -> list[str]:
    with reading(path, "a list of words in UTF-8"):
        return lines(Path(path).read_bytes())


def _bio_tags(column: Iterable[str]) -> Iterator[str]:
    """The cells `(A0*`, `*`, `*)` and `*` become B-A0, I-A0, I-A0 and O."""
    role = None
    for cell in column:
        if not (parts := _BRACKETS.fullmatch(cell)):
            raise ValueError(f"{cell!r} is not a role's bracket")
        yield f"B-{parts[1]}" if parts[1] else f"I-{role}" if role else "O"
        role = None if parts[2] else parts[1] or role


class Conll05st(Dataset):
    """For each predicate of a sentence, nine arrays of the sentence's length.

    They are the words; the five words around the predicate, one array each; the predicate; a mark on those five
    words; and the labels.
    """

    def __init__(
        self,
        data_file: str | None = None,
        word_dict_file: str | None = None,
        verb_dict_file: str | None = None,
        target_dict_file: str | None = None,
        emb_file: str | None = None,
        download: bool = True,
    ) -> None:
        self.data_file = _DATA.unless(download, data_file=data_file)
        self.word_dict_file = _WORDS.unless(download, word_dict_file=word_dict_file)
        self.verb_dict_file = _VERBS.unless(download, verb_dict_file=verb_dict_file)
        self.target_dict_file = _TARGETS.unless(download, target_dict_file=target_dict_file)
        self.emb_file = _EMBEDDING.unless(download, emb_file=emb_file)
        roles = sorted({each[2:] for each in _entries(self.target_dict_file) if each.startswith(("B-", "I-"))})
        tags = [*(f"{place}-{role}" for role in roles for place in "BI"), "O"]
        self.word_dict, self.predicate_dict, self.label_dict = (
            {entry: index for index, entry in enumerate(entries)}
            for entries in (_entries(self.word_dict_file), _entries(self.verb_dict_file), tags)
        )
        self.sentences: list[list[str]] = []
        self.predicates: list[str] = []
        self.labels: list[list[str]] = []
        with reading(self.data_file, "CoNLL 2005"):
            texts = tar_contents(self.data_file, "words/test.wsj.words.gz", "props/test.wsj.props.gz")
            rows = zip(*(lines(gzip.decompress(text)) for text in texts))
            for is_sentence, group in itertools.groupby(rows, key=lambda row: bool(row[1])):
                if is_sentence:
                    self._add_sentence(*zip(*group))

    def _add_sentence(self, words: Iterable[str], annotations: Iterable[str]) -> None:
        verbs, *columns = zip(*map(str.split, annotations), strict=True)
        for verb, column in zip((each for each in verbs if each != "-"), columns):
            self.sentences.append(list(words))
            self.predicates.append(verb)
            self.labels.append(list(_bio_tags(column)))

    def __getitem__(self, idx: int) -> tuple[np.ndarray, ...]:
        words, labels = self.sentences[idx], self.labels[idx]
        verb, length = labels.index("B-V"), len(words)
        ids = np.array([self.word_dict.get(each, 0) for each in ["bos"] * _CONTEXT + words + ["eos"] * _CONTEXT])
        repeated = [*ids[verb : verb + 2 * _CONTEXT + 1], self.predicate_dict.get(self.predicates[idx])]
        return (
            ids[_CONTEXT:-_CONTEXT],
            *(np.full(length, each) for each in repeated),
            (abs(np.arange(length) - verb) <= _CONTEXT).astype(np.int64),
            np.array([self.label_dict.get(each) for each in labels]),
        )

    def __len__(self) -> int:
        return len(self.sentences)

    def get_dict(self) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
        return self.word_dict, self.predicate_dict, self.label_dict

    def get_embedding(self) -> str:
        """The path of the file of word vectors."""
        return self.emb_file
