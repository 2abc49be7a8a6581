"""An account as text, and in a notebook as a picture."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from html import escape
from typing import IO

from .._core.runtime.journal import Key, Line
from .account import Account, source_of
from .activities import Activity, Entry
from .advice import advice

_MOST_FLUSHING_LINES = 20
# Okabe and Ito's colours, which the colour-blind can tell apart, and greys.
_PALETTE = "#e69f00 #cc79a7 #56b4e9 #f0e442 #0072b2 #d55e00 #009e73 #777777 #bbbbbb #0072b2 #bbbbbb"
_COLORS = dict(zip(Activity, _PALETTE.split(), strict=True))


def unsampled(flushes: Mapping[Key, Line], total: float) -> dict[Entry, float]:
    """What the journal alone knows of `total` seconds. Flushes in several threads may add up to more."""
    seconds: dict[Entry, float] = {}
    for (path, number, _), line in flushes.items():
        entry = Entry(Activity.FLUSHES, path, number)
        seconds[entry] = seconds.get(entry, 0.0) + line.seconds
    return seconds | {Entry(Activity.UNKNOWN, "", 0): max(0.0, total - sum(seconds.values()))}


def _flushes(flushes: Mapping[Key, Line]) -> Iterator[str]:
    count, compiles = sum(each.flushes for each in flushes.values()), sum(e.compiles for e in flushes.values())
    yield f"paddle_jax: flushes {count}, compiles {compiles}, from {len(flushes)} line(s)"
    for (path, number, called), line in list(flushes.items())[:_MOST_FLUSHING_LINES]:
        yield f"{path}:{number}  {source_of(path, number)}"
        yield (
            f"  {line.seconds:.3f} s in `{called}`: flushes {line.flushes}, interpreted {line.interpreted}, "
            f"new graphs {line.new_graphs}, compiles {line.compiles} ({line.compile_seconds:.1f} s)"
        )
        yield from (f"  {count} from {kind}: {line.cases[kind]}" for kind, count in line.changes.most_common())


def text(account: Account) -> str:
    def amount(seconds: float) -> str:
        return f"{seconds:9.3f} s {account.share(seconds):4.0%}"

    lines = [*_flushes(account.flushes), "", f"{account.total:.3f} s in all"]
    lines += [f"{amount(seconds)}  {activity.value}" for activity, seconds in account.activities.items()]
    if Activity.UNKNOWN not in account.activities:
        lines += ["", "By line"]
        for row in account.rows():
            lines.append(f"{amount(row.seconds)}  {row.place}  {row.source}".rstrip())
            lines.append(" " * 18 + ", ".join(f"{each.value} {part:.3f}" for each, part in row.parts.items()))
    return "\n".join([*lines, "", advice(account)])


def _bar(account: Account, parts: Mapping[Activity, float]) -> str:
    pieces = "".join(
        f'<div title="{activity.value}: {seconds:.3f} s" '
        f'style="width:{account.share(seconds):.2%};background:{_COLORS[activity]}"></div>'
        for activity, seconds in parts.items()
    )
    return f'<div style="display:flex;height:1.2em;min-width:14em">{pieces}</div>'


def picture(account: Account) -> str:
    """Plain HTML without scripts, which every viewer of notebooks shows."""
    legend = " &emsp; ".join(
        f'<span style="white-space:nowrap"><span style="color:{_COLORS[activity]}">&#9632;</span> '
        f"{activity.value} {account.share(seconds):.0%}</span>"
        for activity, seconds in account.activities.items()
    )
    rows = "".join(
        f'<tr><td style="white-space:nowrap">{row.seconds:.3f} s</td><td>{_bar(account, row.parts)}</td>'
        f'<td style="text-align:left"><code>{escape(row.source)}</code> '
        f"<small>{escape(row.place)}</small></td></tr>"
        for row in account.rows()
    )
    flushes = escape("\n".join(_flushes(account.flushes)))
    return (
        f"<div><p><b>{account.total:.3f} s in all</b></p>{_bar(account, account.activities)}<p>{legend}</p>"
        f"<table>{rows}</table><p>{escape(advice(account))}</p>"
        f"<details><summary>Flushes</summary><pre>{flushes}</pre></details></div>"
    )


def show(seconds: Mapping[Entry, float], flushes: Mapping[Key, Line], file: IO[str] | None) -> None:
    account, ipython = Account(seconds, flushes), sys.modules.get("IPython")
    if file is None and ipython and hasattr(ipython.get_ipython(), "kernel"):
        from IPython.display import display

        display({"text/plain": text(account), "text/html": picture(account)}, raw=True)
    else:
        print(text(account), file=file)
