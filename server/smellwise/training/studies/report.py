"""Tables and plots for the studies."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"### {title}\n\n{markdown_table(header, rows)}\n")


@contextmanager
def plot(out: Path, name: str, rows: int, columns: int, panel_height: float = 3.2) -> Iterator[Any]:
    """Yields a (rows, columns) array of axes with shared scales, then writes `out/images/NAME.png`.

    Whatever the first panel labels goes into one legend under the figure.
    """
    style: Any = {"axes.spines.top": False, "axes.spines.right": False, "axes.grid": True, "grid.alpha": 0.25}
    with rc_context(style):
        figure = Figure(figsize=(11, rows * panel_height + 0.5), layout="constrained")
        axes = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False)
        yield axes
        handles, labels = axes[0, 0].get_legend_handles_labels()
        if labels:
            figure.legend(handles, labels, loc="outside lower center", ncols=min(len(labels), 7), frameon=False)
        (out / "images").mkdir(parents=True, exist_ok=True)
        figure.savefig(out / "images" / f"{name}.png", dpi=110)
