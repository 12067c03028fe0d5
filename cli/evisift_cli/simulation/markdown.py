"""Tables that read well in a terminal and paste into a report."""

from collections.abc import Iterable, Sequence


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [[" ".join(str(cell).split()).replace("|", "\\|") for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "| " + " | ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)) + " |" for line in lines
    )


def figure_text(name: str, value: float) -> str:
    """Ranks and percentages get one decimal at most, and shares three."""
    return str(value) if isinstance(value, int) else f"{value:.{1 if name.startswith('last_rel') else 3}f}"
