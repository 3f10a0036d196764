"""Making any text stay text in Markdown and in LaTeX."""

import re
import unicodedata

LATEX_OPENING = r"""\documentclass[a4paper,10pt]{article}
\usepackage[landscape,margin=18mm]{geometry}
\usepackage{array,longtable,iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \newcommand{\rare}[2]{[U+#1]} % pdfLaTeX has no shape for this character; XeLaTeX and LuaLaTeX may
\else
  \usepackage{fontspec}
  \newcommand{\rare}[2]{#2}
\fi
% Columns of fixed width line up after one run of LaTeX.
\newcolumntype{N}{>{\raggedleft\arraybackslash}p{0.042\linewidth}}
\newcolumntype{S}{>{\raggedleft\arraybackslash}p{0.068\linewidth}}
\newcolumntype{P}{>{\raggedright\arraybackslash}p{0.105\linewidth}}
\newcolumntype{V}{>{\raggedright\arraybackslash}p{0.17\linewidth}}
\setlength{\parindent}{0pt}
\renewcommand{\arraystretch}{1.25}
\begin{document}
"""

_GREEK = {
    letter: (str.title if letter.isupper() else str.lower)(unicodedata.name(letter).split()[-1]).replace(
        "amda", "ambda"
    )
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
}
_LATEX = {
    **{special: "\\" + special for special in "#$%&_{}"},
    **{special: f"{{{special}}}" for special in "[]*-`"},  # these could join with what comes before
    **{chr(0x2080 + digit): f"$_{digit}$" for digit in range(10)},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "−": "$-$",
    "·": r"$\cdot$",
    "²": "$^2$",
    "…": r"\ldots{}",
    "⋯": r"$\cdots$",
    **{letter: f"$\\{name}$" for letter, name in _GREEK.items()},
    "←": r"$\leftarrow$",
    "≤": r"$\leq$",
    "≈": r"$\approx$",
    "×": r"$\times$",
    "‖": r"$\|$",
    "′": "$'$",
    "ŷ": r"\^{y}",
    **{plain: plain for plain in "“”‘’–—ßæÆøØłŁœŒ"},
}
_ACCENTS = set("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327")


def _one_line(text: str) -> str:
    return " ".join(
        "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text)).split()
    )


def latex(text: str) -> str:
    """Text on one line, with every character that LaTeX would misread or lack spelled out."""

    def spell(character: str) -> str:
        letter, *accents = list(unicodedata.normalize("NFD", character))
        if character.isascii() or (
            ord(character) < 0x180 and letter.isascii() and _ACCENTS.issuperset(accents)
        ):
            return character
        return f"\\rare{{{ord(character):04X}}}{{{character}}}"

    return "".join(_LATEX.get(character) or spell(character) for character in _one_line(text))


def latex_cell(text: str) -> str:
    """The same for a table's cell, where a long number may have to break."""
    return "\\allowbreak{}".join(map(latex, re.split(r"(?<=[\d.]{7})(?=\d{2})", text)))


def markdown(text: str) -> str:
    """Text on one line, with every character that Markdown would take for markup escaped."""
    return re.sub(r"[\\`*_\[\]<>|#&~$]|:(?=//)", r"\\\g<0>", _one_line(text))
