"""A document for pdflatex."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from hatmodels.words import one_line
from hatsolver.exports import svg
from hatsolver.exports.documents import Block, Code, Figure, Table, Text, rendered, style_of
from hatsolver.wording.games import edges

_ROWS_IN_A_BLOCK = 32  # a page may break between two blocks of a table
_ESCAPES = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    # After \\ these would be read as its options.
    "[": "{[}",
    "*": "{*}",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331"
        "\u0309\u031b\u0326",
        [*"`'^~=u.\"rHvdckb", "hookabove", "withhorn", "textcommabelow"],
        strict=True,
    )
)
_SYMBOLS = {
    "\N{MINUS SIGN}": "-",
    "\N{UNION}": r"\cup",
    "\N{GREEK SMALL LETTER ALPHA}": r"\alpha",
    "\N{GREEK SMALL LETTER GAMMA}": r"\gamma",
    "\N{MULTIPLICATION SIGN}": r"\times",
    **{"β": r"\beta", "μ": r"\mu", "Σ": r"\sum", "Π": r"\prod", "∅": r"\emptyset"},
    **{"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "·": r"\cdot", "<": "<", ">": ">"},
    **{"⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil", "⌉": r"\rceil", "∩": r"\cap"},
    "\N{EM SPACE}": r"\qquad",
}
# The manual writes its formulas as plain text. A letter that stands alone is a variable.
_MARKUP = re.compile(
    r"\$(?P<tex>.+?)\$|`(?P<code>.+?)`|\*\*(?P<bold>.+?)\*\*|\*(?P<emphasis>.+?)\*"
    r"|\^\((?P<power>.+?)\)|\^(?P<exponent>\w)|_(?P<index>\w)"
    r"|(?<![A-Za-z'])(?P<variable>[B-HJ-Zb-z]|[aA](?=[(/,)₀₁]| [^\w`*]| and ))(?![A-Za-z])"
    r'|"(?P<quoted>.+?)"|(?P<tie> (?=[≤≥<>=])|(?<=[≤≥<>=]) )|.'
)
_AROUND = {"code": r"\texttt{%s}", "bold": r"\textbf{%s}", "emphasis": r"\emph{%s}"} | {
    "quoted": "``%s''",
    "power": r"\textsuperscript{%s}",
    "exponent": r"\textsuperscript{%s}",
    "index": r"\textsubscript{%s}",
}
_STYLES = {"": "\n%s\n", "    ": "\\nopagebreak\\fit{%s}\n"} | {
    f"#{'#' * depth} ": f"\n\\{'sub' * depth}section*{{%s}}\n" for depth in range(3)
}
_PREAMBLE = r"""% pdflatex prints a letter of another script than Latin as its code point.
% To see the letter, use lualatex and a font that has it.
\documentclass[11pt]{article}
\usepackage[margin=27mm]{geometry}
\usepackage{iftex,amssymb,graphicx,tikz}
\ifPDFTeX\usepackage[T1]{fontenc}\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}\fi
\setlength{\parindent}{0pt}\setlength{\parskip}{1ex}\setlength{\tabcolsep}{4pt}\sloppy
\widowpenalty=10000 \clubpenalty=10000 \raggedbottom
\newsavebox{\fitbox}
\newcommand{\fit}[1]{\par\smallskip{\centering\sbox{\fitbox}{#1}\ifdim\wd\fitbox>\linewidth
  \resizebox{\linewidth}{!}{\usebox{\fitbox}}\else\usebox{\fitbox}\fi\par}\smallskip}
\newcommand{\glyph}[2]{\ifPDFTeX\ifcsname u8:\detokenize{#1}\endcsname#1\else#2\fi\else#1\fi}
\newcommand{\hookabove}[1]{\leavevmode\vbox{\offinterlineskip
  \halign{\hfil##\hfil\cr\scalebox{.5}{?}\cr\noalign{\kern-.15ex}#1\cr}}}
\newcommand{\withhorn}[1]{#1\kern-.15em\raisebox{-.3ex}{'}\kern-.1em\relax}
\begin{document}
"""


def as_latex(blocks: Iterable[Block]) -> Iterator[str]:
    yield _PREAMBLE
    for block in blocks:
        if isinstance(block, Table | Figure):
            yield from _table(block) if isinstance(block, Table) else _figure(block)
        else:
            yield _STYLES[style_of(block)] % _text(block)
    yield "\\end{document}\n"


def _table(table: Table) -> Iterator[str]:
    """Only a whole box can be shrunk to the page's width, so a long table is several."""
    columns = "l" * table.keys + "|" + "c" * (len(table.header) - table.keys)
    rows = (f"{' & '.join(map(_text, row))} \\\\\n" for row in table.rows)
    yield "\\nopagebreak"
    while some := list(islice(rows, _ROWS_IN_A_BLOCK)):
        yield f"\\fit{{\\small\\begin{{tabular}}{{{columns}}}\n"
        yield f"{' & '.join(map(_text, table.header))} \\\\ \\hline\n"
        yield from (*some, "\\end{tabular}}\n")


def _figure(figure: Figure) -> Iterator[str]:
    game, points = figure.game, svg.layout(figure.game)
    span = max(abs(p - q) for p in points for q in points)
    unit = min(1.3 + 0.2 * max(map(len, game.players)), 14 / (span + 1))  # in cm
    yield "\n\\fit{\\begin{tabular}{c}\\begin{tikzpicture}[>=stealth,\n"
    yield "  every node/.style={draw, rounded corners=2mm, minimum size=5mm, fill=white}]\n"
    for v, point in enumerate(points):
        place = f"({unit * point.real:.2f},{-unit * point.imag:.2f})"
        fill = "[fill=black!25]" if v in figure.shaded else ""
        yield f"\\node{fill} (v{v}) at {place} {{\\small {_text(game.players[v])}}};\n"
    for v, u, mutual in edges(game):
        yield f"\\draw{'' if mutual else '[->]'} (v{v}) -- (v{u});\n"
    yield f"\\end{{tikzpicture}} \\\\ \\small {_text(figure.caption)}\\end{{tabular}}}}\n"


@lru_cache(maxsize=4096, typed=True)
def _text(text: Text) -> str:
    return rendered(text, _markup, _plain)


def _markup(markup: str) -> str:
    def piece(found: re.Match[str]) -> str:
        match kind := found.lastgroup:
            case None if found[0] == "∎":
                return r"\unskip\nobreak\quad\hfill\(\square\)"
            case None if found[0] in _SYMBOLS:
                return rf"\({_SYMBOLS[found[0]]}\)"
            case None:
                return found[0] if found[0] == "'" else _plain(found[0])
            case "tie":
                return "~"
            case "tex" | "variable":
                return rf"\({found[kind]}\)"
        assert kind
        return _AROUND[kind] % (_plain if kind == "code" else _markup)(found[kind])

    return _MARKUP.sub(piece, markup)


def _plain(text: str) -> str:
    """Text that runs no command, and has no ligatures."""
    letters = re.findall(".[\u0300-\u036f]*", unicodedata.normalize("NFC", one_line(text)))
    written = re.sub(r"([-,])(?=\1)", r"\1{}", "".join(map(_letter, letters)))
    return f"\\texttt{{{written}}}" if isinstance(text, Code) else written


def _letter(letter: str) -> str:
    """A character with its accents. Where pdflatex does not know it, it is built from its parts."""
    if letter.isascii():
        return _ESCAPES.get(letter, letter)
    kind, _, code = unicodedata.decomposition(letter[0]).partition(" ")
    if kind in ("<sub>", "<super>") and " " not in code:
        return f"\\text{kind[1:-1]}script{{{_letter(chr(int(code, 16)))}}}"
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if marks and base.isalpha():
        built = _letter(base)
    else:
        built, marks = (
            _letter(base) if base.isascii() else rf"{{[}}U+{ord(base):04X}]\allowbreak",
            [],
        )
    # Those above go on first, since TeX can put no accent over a box.
    for mark in sorted(
        marks, key=lambda mark: mark == "\u0309" or unicodedata.combining(mark) < 230
    ):
        built = f"\\{_ACCENTS[mark]}{{{built}}}" if mark in _ACCENTS else built + _letter(mark)
    return f"\\glyph{{{letter}}}{{{built}}}"
