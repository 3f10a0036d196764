"""What the name of a column says about it."""

import re
from collections.abc import Collection

_LABELS = {"label", "labels", "class", "classes", "target", "klasse", "classe", "clase", "etiqueta"}
_LIKE_LABELS = {
    *("y", "outcome", "output", "result", "response", "category", "species", "variety", "diagnosis"),
    *("survived", "desired", "out"),
}
_ROW_NUMBERS = re.compile(
    r"|#|№|(row|sample|case|obs|serial)?(id|idx|index|no|nr|num|number)|row|obs|rownames?|unnamed\d+|level0"
)
_UNIT = re.compile(
    r"[(\[].*|%|°[CF]?|[kcmµ]?[mgsl][²³]?(/\w+)?|units?|years?|(int|float)\d*|string|text|continuous|discrete"
)


def is_unit(name: str) -> bool:
    """Whether this is a unit or a type, as found in a row under the names."""
    return bool(_UNIT.fullmatch(name.strip()))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+|[#№]", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def label_rank(name: str) -> int:
    """3 for “label”, 2 for “class name”, 1 for “outcome” or “y”, and 0 for any other name."""
    words = _words(name)
    if len(words) == 1 and words[0] in _LABELS:
        return 3
    if len(words) == 2 and _LABELS.intersection(words) and not any(map(str.isdigit, words)):
        return 2
    return int(len(words) == 1 and words[0] in _LIKE_LABELS)


def names_rows(name: str) -> bool:
    """Whether a column of this name, or of none, is likely to number the rows."""
    words = _words(name)
    return name == "...1" or words[-1:] == ["id"] or bool(_ROW_NUMBERS.fullmatch("".join(words)))


def names_coordinate(name: str, names: Collection[str]) -> bool:
    """Whether the name is like x, y or x2. A capital X needs a Y among `names`: R calls an index X."""
    return "Y" in names if name == "X" else bool(re.fullmatch(r"[xyz]|x_?[1-9]\d*|x[₁-₉]", name.casefold()))
