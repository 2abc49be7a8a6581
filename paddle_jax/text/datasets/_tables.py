"""Film ratings and house prices."""

import dataclasses
import re
import zipfile

import numpy as np

from ..._core.dtypes import get_default_dtype
from ...dataset import uci_housing
from ...dataset._files import Published, choice, lines, reading
from ...io import Dataset

_MOVIELENS = Published(
    "https://dataset.bj.bcebos.com/movielens%2Fml-1m.zip", "c4d9eecfca2ab87c1945afe126590906", "sentiment"
)
_AGE_GROUPS = (1, 18, 25, 35, 45, 50, 56)
_YEAR = re.compile(r"\(\d+\)$")


@dataclasses.dataclass
class MovieInfo:
    index: int
    categories: list[str]
    title: str

    def value(self, categories_dict: dict[str, int], movie_title_dict: dict[str, int]) -> list[list[int]]:
        words = [movie_title_dict[word] for word in self.title.lower().split()]
        return [[self.index], [categories_dict[each] for each in self.categories], words]


@dataclasses.dataclass
class UserInfo:
    index: int
    is_male: bool
    age: int
    job_id: int

    def value(self) -> list[list[int]]:
        return [[self.index], [int(not self.is_male)], [self.age], [self.job_id]]


def _table(package: zipfile.ZipFile, name: str) -> list[list[str]]:
    return [line.split("::") for line in lines(package.read(f"ml-1m/{name}.dat"), "latin-1") if line]


class Movielens(Dataset):
    """MovieLens 1M as (user, gender, age group, job, film, genres, title words, [2 * stars - 5]).

    As in Paddle, the split is drawn after `numpy.random.seed(rand_seed)`, which later draws notice.
    """

    def __init__(
        self,
        data_file: str | None = None,
        mode: str = "train",
        test_ratio: float = 0.1,
        rand_seed: int = 0,
        download: bool = True,
    ) -> None:
        self.mode, self.test_ratio, self.rand_seed = choice("mode", mode, ("train", "test")), test_ratio, rand_seed
        self.data_file = _MOVIELENS.unless(download, data_file=data_file)
        with reading(self.data_file, "MovieLens 1M"), zipfile.ZipFile(self.data_file) as package:
            self.user_info = {
                int(user): UserInfo(int(user), gender == "M", _AGE_GROUPS.index(int(age)), int(job))
                for user, gender, age, job, _ in _table(package, "users")
            }
            self.movie_info = {
                int(film): MovieInfo(int(film), genres.split("|"), _YEAR.sub("", title))
                for film, title, genres in _table(package, "movies")
            }
            films = self.movie_info.values()
            self.categories_dict, self.movie_title_dict = (
                {entry: index for index, entry in enumerate(sorted(entries))}
                for entries in (
                    {genre for film in films for genre in film.categories},
                    {word for film in films for word in film.title.lower().split()},
                )
            )
            self.data = self._ratings(_table(package, "ratings"))

    def _ratings(self, rows: list[list[str]]) -> list[list[list]]:
        users = {key: each.value() for key, each in self.user_info.items()}
        films = {
            key: each.value(self.categories_dict, self.movie_title_dict) for key, each in self.movie_info.items()
        }
        np.random.seed(self.rand_seed)
        wanted = (np.random.random(len(rows)) < self.test_ratio) == (self.mode == "test")
        return [
            [*users[int(user)], *films[int(film)], [2 * float(stars) - 5]]
            for (user, film, stars, _), keep in zip(rows, wanted)
            if keep
        ]

    def __getitem__(self, idx: int) -> tuple[np.ndarray, ...]:
        return tuple(map(np.array, self.data[idx]))

    def __len__(self) -> int:
        return len(self.data)


class UCIHousing(Dataset):
    """Boston house prices as (13 scaled features, [price]). The first four fifths are for training."""

    def __init__(self, data_file: str | None = None, mode: str = "train", download: bool = True) -> None:
        self.mode, self.dtype = choice("mode", mode, ("train", "test")), get_default_dtype()
        self.data_file = uci_housing._FILE.unless(download, data_file=data_file)
        self.data = uci_housing._read(self.data_file, self.mode)

    def __getitem__(self, idx: int) -> tuple[np.ndarray, np.ndarray]:
        record = self.data[idx].astype(self.dtype)
        return record[:-1], record[-1:]

    def __len__(self) -> int:
        return len(self.data)
