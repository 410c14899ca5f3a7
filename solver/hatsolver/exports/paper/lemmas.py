"""The lemmas of a paper, quoted from docs/proofs.md without its examples."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from hatsolver.exports.documents import Block, Prose

_NOTATION = "words-and-notation"
_LINK = re.compile(r"\[([^\]]+)\]\(([^)]*)\)")
_EXAMPLE = re.compile(r"(For example|For a larger example|(For|In) the example|The example)\b.*")
# Remarks for a reader of the manual, which run to the end of their paragraphs.
_ASIDE = re.compile(
    r"(Unless an example|A claim on this|P3 with 2, 4 and 2 colors is|For W5 it|The file holds"
    r"|So every order gives|This is the converse|So with k = 2).*"
)
_ARGUES = re.compile(r"\*\*(Claim|Proof|Clauses|Counting)|claim and its proof")
_MENTIONS = {"Shearer's bound": "shearers-bound", "tight game": "tight-games"}
# A subsection or a paragraph that begins so is quoted only if a step or its game has such a field.
_ONLY_WITH = {
    "#### Costs by deal": "multipliers penalty",
    "#### Costs by line": "lines",
    "#### Lines with proper deals": "worn",
    "#### Tallies": "tallied",
    "#### The clauses of a window": "proof",
    "#### Guesses in turn": "in_turn",
    "#### Goals that are expressions": "expression",
    "#### Choices that change": "eliminated spare hidden tight",
    "#### Choices that break": "rare averaged symmetries",
    "#### Cutting a cycle": "cut",
    "#### Up to renaming": "worn",
    "**Classes.": "classes",
    "**Twins": "twins",
    "**Passing.": "passing",
    "**`tight`": "tight",
    "A window of [encoding 1]": "charges refunds",
}


@cache
def sections() -> dict[str, list[str]]:
    """By its anchor, each section's title and paragraphs. A wheel has the page beside this file."""
    page = Path(__file__).with_name("proofs.md")
    page = page if page.is_file() else Path(__file__).parents[4] / "docs" / "proofs.md"
    text = re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.M | re.S)
    found = (re.split(r"\n\n+", own.strip()) for own in re.split(r"^###? ", text, flags=re.M)[1:])
    return {re.sub(r"[^\w-]", "", own[0].lower().replace(" ", "-")): own for own in found}


def anchor_of(name: str) -> str:
    """The section that proves a step or a construction: by its title, or else by a bold word."""
    titled = (anchor for anchor in sections() if name in anchor)
    bold = f"**{name.replace('-', ' ')}.**"
    within = (anchor for anchor, own in sections().items() if bold in "".join(own).lower())
    return name if name in sections() else next(titled, None) or next(within)


def has_parameter(name: str, field: str) -> bool:
    """Whether the section of a construction speaks of this field of it."""
    return f"`{field}`" in "".join(sections()[anchor_of(name)])


def notation() -> list[Block]:
    return [block for text in _quoted(_NOTATION, set()) for block in Lemmas().blocks_of(text)]


@dataclass
class Lemmas:
    """Those that some steps use, numbered as they are first cited.

    Attributes:
        anchors: Their sections.
        fields: The names of the fields that those steps and their games have.
    """

    anchors: list[str] = field(default_factory=list)
    fields: set[str] = field(default_factory=set)

    def cite(self, name: str, citing: tuple[str, ...] = ()) -> str:
        """Its number and title. The lemmas that its proof cites come before it."""
        anchor = anchor_of(name)
        for text in filter(_ARGUES.search, _quoted(anchor, self.fields)):
            cited = [own for words, own in _MENTIONS.items() if words in text]
            for own in cited + [link[1:] for _, link in _LINK.findall(text)]:
                if own in sections() and own not in (anchor, *citing):
                    self.cite(own, (anchor, *citing))
        if anchor not in self.anchors:
            self.anchors.append(anchor)
        return f"Lemma {self.anchors.index(anchor) + 1} ({sections()[anchor][0]})"

    def blocks(self) -> Iterator[Block]:
        for number, anchor in enumerate(self.anchors, start=1):
            yield Prose(f"### Lemma {number} ({sections()[anchor][0]})")
            for text in _quoted(anchor, self.fields):
                yield from self.blocks_of(text, anchor)

    def blocks_of(self, text: str, anchor: str = "") -> list[Block]:
        """A paragraph of the manual, in which a link to another lemma gives its number."""

        def unlinked(link: re.Match[str]) -> str:
            is_cited = link[2][1:] in self.anchors and link[2][1:] != anchor
            return link[1] + (f" (Lemma {self.anchors.index(link[2][1:]) + 1})" if is_cited else "")

        text = _LINK.sub(unlinked, text).replace("**Lemma", "**Claim")
        if text.startswith("#### "):
            return [Prose(f"*{text[5:]}.*")]
        if text.startswith("    "):
            return [Prose(re.sub(r"\. +\(", ".\N{EM SPACE}(", re.sub(r"\n +", " ", text)))]
        if text.startswith("|"):
            header, _, *rows = (line.strip("| ").split(" | ") for line in text.split("\n"))
            return [Prose(f"*{header[0].title()} {key}:* {cell}.") for key, cell in rows]
        return [Prose(re.sub("^- ", "• ", item)) for item in text.split("\n")]


def _quoted(anchor: str, fields: set[str]) -> Iterator[str]:
    """A section's paragraphs, less its examples and what the steps at hand do not use."""
    in_example, unused_until = False, tuple[str, ...]()
    for text in sections()[anchor][1:]:
        if unused_until and not text.startswith(unused_until):
            continue
        needs = next((own for start, own in _ONLY_WITH.items() if text.startswith(start)), "")
        if needs and fields.isdisjoint(needs.split()):
            unused_until = ("#",) if text.startswith("#") else ("#", "**")
            continue
        unused_until = ()
        if not text.startswith(("|", "    ")):
            text = re.sub(r"\n(?!- |\d+\. ) *", " ", text)
        if "tight" not in fields:
            text = text.partition(" If the game is also [tight]")[0]
        if in_example and not re.search(r"^In general|^#|\*\w", text):
            continue
        example = _EXAMPLE.search(text)
        in_example = bool(example) and not text.endswith((".", "∎"))  # it goes on below
        if text := _ASIDE.sub("", _EXAMPLE.sub("", text)).rstrip():
            yield text
