"""Names and row numbers inside messages."""

from collections.abc import Sequence

_MOST = 10


def quoted(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:41]).strip()
    return f"“{shown[:40]}…”" if len(text) > 40 else f"“{shown}”"


def listed(items: Sequence[str] | Sequence[int]) -> str:
    """The first few of some names or numbers, as part of a sentence."""
    texts = [quoted(item) if isinstance(item, str) else str(item) for item in items[:_MOST]]
    if len(items) > _MOST:
        texts.append(f"{len(items) - _MOST:,} more")
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def naming(noun: str, items: Sequence[str] | Sequence[int]) -> str:
    """
    >>> naming("row", [4]), naming("row", [4, 7, 9])
    ('row 4', 'rows 4, 7 and 9')
    """
    return f"{noun}{'' if len(items) == 1 else 's'} {listed(items)}"
