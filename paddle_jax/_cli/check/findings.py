"""One thing that `paddle-jax check` reports. The fields are those of its JSON form."""

from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["missing", "unsupported", "argument", "differs", "unreadable"]


class Finding(NamedTuple):
    file: str
    cell: int | None
    line: int
    column: int
    kind: Kind
    name: str | None
    message: str
    # The code is ready for the failure, as with an import under `try`.
    guarded: bool = False
    is_problem: bool = True

    @property
    def place(self) -> str:
        cell = "" if self.cell is None else f":cell {self.cell}"
        return f"{self.file}{cell}:{self.line}:{self.column}"

    @property
    def description(self) -> str:
        label = f"{self.kind}, but guarded" if self.guarded else self.kind
        return ": ".join(filter(None, [label, self.name, self.message]))
