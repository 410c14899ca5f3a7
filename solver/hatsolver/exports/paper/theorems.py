"""The whole appendix: definitions, a theorem, its lemmas and proof, and how to check it."""

import shlex
from collections.abc import Iterator
from hashlib import file_digest
from pathlib import Path

from hatmodels.answers.refutation import Step
from hatmodels.errors import InputError
from hatmodels.games.game import Game
from hatmodels.games.variants import ANY_WITH_LOCAL_DEALS
from hatmodels.graphs.graph import SightGraph
from hatmodels.words import agreeing, counted, listed
from hatsolver.exports.clauses import clausal_steps
from hatsolver.exports.documents import Block, Code, Figure, Prose, Table, Text
from hatsolver.exports.family import Family
from hatsolver.exports.paper import lemmas
from hatsolver.exports.paper.argument import Argument
from hatsolver.exports.paper.names import MOST_SHOWN, described, graph_kind, graph_name
from hatsolver.exports.paper.simplest import simplified
from hatsolver.exports.saved import Claim
from hatsolver.saving import graph6
from hatsolver.saving.version import VERSION
from hatsolver.store.index import INDEX
from hatsolver.wording.games import describe_game, describe_rules, edge_count, one_way_sight

_MOST_PROVED = 50  # rows of a family, beyond which their steps are left to the certificate
_DEFINITION = (
    "In the basic game, a player sits at each vertex of a graph G and wears a hat, in one of q "
    "colors. Each sees the hats of the neighbors, but not their own. Then all guess their own "
    "colors at the same time, by a strategy that they have agreed on before. A *deal* gives a hat "
    "to everyone, and the strategy *wins* if on every deal at "
    r"least one guess is right. The *hat guessing number* $\mathrm{HG}(G)$ is the greatest q for "
    "which some strategy wins. With fewer colors the players then win too."
)
_PROPER = r"$\mathrm{HG}_P(G)$ is the same, if the hats of neighbors always differ."
_PLANAR = "Its planarity was tested with the library networkx, and is no part of the certificate."
_OTHER_RULES = r"$\mathrm{HG}^*(G)$ is the same, under the rules that are given with the graph."
_ARCS = 'In a directed graph a player sees only the out-neighbors: "u sees v" is an arrow to v.'
_USAGE = (
    "Brackets after a claim say which games it covers, and what it says of other rules than ours "
    "may be skipped. A *step* is one use of a lemma, and words in `this type` are its parameters. "
    "In the proof of a win or a loss, each step shows the same of its own game, from the steps "
    "that it names. The steps make up a *certificate*, which a program, the *checker*, has tested: "
    "see the last section."
)


def of_result(claim: Claim, file: Path | None, output: Path | None) -> list[Block]:
    """Of a win, a loss, a hat number or a score, whose certificate is in the `file`."""
    if claim.on_trust:
        raise InputError("the loss is a solver's word, so there is no argument to write")
    (claim, file), game = simplified(claim, file, output), claim.game
    noun, symbol = graph_name(game) or (graph_kind(game), "G")
    bounds, argument = _statement(claim, symbol), Argument()
    verdict = f"The game has {describe_game(game)}. {_fate(claim)}"
    proof = list(_proof(claim, argument, "##"))
    return [
        Prose(f"# Hat guessing on the {noun} ${symbol}$"),
        _definitions([claim]),
        Prose(f"Consider the {noun} ${symbol}$. {{}}", _spelt_out(claim)),
        *[_PLANAR] * (noun == "planar graph"),
        *[Figure(game, Prose(f"The {noun} ${symbol}$."))] * (game.size <= MOST_SHOWN),
        Prose("**Theorem.** {}.", bounds or verdict),
        *_lemmas(argument.lemmas, [claim]),
        *proof,
        *_certificate(file),
        *(_replay(*claim.loss, file) if claim.loss and argument.by_sat else ()),
    ]


def of_family(family: Family) -> list[Block]:
    """One theorem, with a row for each member."""
    used, rows, proofs = lemmas.Lemmas(), list[list[Text]](), list[Block]()
    for number, claim in enumerate(family.members, start=1):
        game, name = claim.game, graph_name(claim.game)
        verdict = f"{'wins' if claim.win else 'loses'} with {describe_rules(game)}"
        result = _statement(claim, "G") or verdict
        code = Code(graph6.encode(SightGraph(game.players, game.sees)))
        facts = [str(game.size), str(edge_count(game)), result]
        rows.append([str(number), code, Prose(f"${name[1]}$" if name else ""), *facts])
        if len(family.members) <= _MOST_PROVED:
            proofs += [Prose(f"## Row {number}: {{}}", result), _spelt_out(claim)]
            proofs += _proof(claim, Argument(used), "###")
    theorem = f"In each of the {len(rows)} rows of the table, the result holds for the graph G."
    notes = "Graphs are given in the format graph6 of nauty, or digraph6 if they begin with &. "
    notes += f"Each row is proved {'below' if proofs else 'by the certificate, named below'}."
    if family.left_out:
        notes += f" Entries with no certificate are left out: {family.left_out}."
    return [
        Prose(f"# Hat guessing on a family of {len(rows)} games"),
        _definitions(family.members),
        Prose(f"**Theorem.** {theorem}"),
        Table(["row", "graph6", "name", "vertices", "edges", "result"], 3, rows),
        notes,
        *_lemmas(used, family.members),
        *proofs,
        *_certificate(family.file),
    ]


def _fate(claim: Claim) -> str:
    if not (score := claim.score):
        return f"{'The strategy below' if claim.win else 'No strategy'} wins every deal"
    if claim.game.score and score.deal_count:
        return f"The strategy below has the mean score {score.fraction}"
    draws = f"ways to draw the hats, so with probability {score.fraction}"
    unit = draws if score.weighted and score.deal_count else "deals"
    return f"The strategy below wins {score.won:,} of the {score.deal_count:,} {unit}"


def _spelt_out(claim: Claim) -> str:
    """The game, or only its graph if the theorem gives the rules."""
    return described(claim.game, with_rules=_bounds(claim, "G") is None)


def _is_standard(game: Game) -> bool:
    return game in ANY_WITH_LOCAL_DEALS and set(game.guesses) == {1}


def _statement(claim: Claim, symbol: str) -> Prose | None:
    """The bounds, with the rules that HG* stands for."""
    game, bounds = claim.game, _bounds(claim, symbol)
    if bounds is None or _is_standard(game):
        return bounds
    return Prose("{} with {}", bounds, describe_rules(game, color_names=False).partition(", ")[2])


def _bounds(claim: Claim, symbol: str) -> Prose | None:
    """What a result says of a hat number. None for a score, or a verdict under unusual rules."""
    game, low, high = claim.game, claim.low, claim.high
    is_usual = _is_standard(game) and len(set(game.colors)) == 1 and not claim.score
    if not (claim.any_colors or is_usual):
        return None
    variant = "^*" if not _is_standard(game) else "_P" if game.proper else ""
    number = rf"\mathrm{{HG}}{variant}({symbol})"
    if high is None or low == high:
        return Prose(f"${number} = {low}$" if low == high else rf"${number} \ge {low}$")
    return Prose(rf"${low} \le {number} \le {high}$" if low else rf"${number} \le {high}$")


def _definitions(claims: list[Claim]) -> Prose:
    numbered = [claim.game for claim in claims if _bounds(claim, "G")]
    texts = {
        _PROPER: any(game.proper and _is_standard(game) for game in numbered),
        _OTHER_RULES: not all(map(_is_standard, numbered)),
        _ARCS: any(one_way_sight(claim.game) for claim in claims),
    }
    return Prose(" ".join(["**Definition.**", _DEFINITION, *filter(texts.get, texts)]))


def _lemmas(used: lemmas.Lemmas, claims: list[Claim]) -> Iterator[Block]:
    """The notation also defines any rules but the usual ones."""
    if used.anchors or not all(_is_standard(own.game) and not own.game.proper for own in claims):
        yield from (Prose("## Notation"), *lemmas.notation())
    if used.anchors:
        yield from (Prose("## Lemmas"), Prose(_USAGE), *used.blocks())


def _proof(claim: Claim, argument: Argument, heading: str) -> Iterator[Block]:
    """Of the claim's loss and then its win, as far as it has them."""

    def title(bound: str, game: Game) -> Prose:
        subject = f" of the {bound} with {counted(game.colors[0], 'color')}"
        return Prose(f"{heading} Proof{subject if _bounds(claim, 'G') else ''}")

    if claim.loss:
        yield from (title("upper bound: a loss", claim.loss[0]), *argument.refute(*claim.loss))
    if claim.win:
        yield from (title("lower bound: a win", claim.win.game), *argument.build(claim.win))


def _certificate(file: Path | None) -> Iterator[Block]:
    yield Prose("## Checking by computer")
    words = f"The program hatsolver, version {VERSION}, has checked a certificate of this theorem."
    if file is None:
        yield f"{words} Once it is saved as FILE, this command repeats the check:"
    else:
        yield f"{words} These are its file and the file's SHA-256 hash:"
        yield _typed(file.resolve().name + f"/{INDEX}" * file.is_dir())
        with (file / INDEX if file.is_dir() else file).open("rb") as content:
            yield _typed(file_digest(content, "sha256").hexdigest())
        yield "With that file, and any that it names, this command repeats the check:"
    yield _typed(f"hatsolver verify {_argument(file)}")


def _typed(text: str) -> Prose:
    return Prose("    {}", Code(text))


def _argument(file: Path | None) -> str:
    name = file.resolve().name if file else "FILE"
    return shlex.quote(f"./{name}" if name.startswith("-") else name)


def _replay(game: Game, refutation: Step, file: Path | None) -> Iterator[Block]:
    first, *others = (found.number for found in clausal_steps(game, refutation))
    yield (
        f"These commands write the clauses of step {first} of the loss and their refutation, and "
        "replay it with cake_lpr, an independent checker."
        + f" The same goes for {agreeing(len(others), 'step')} {listed(others)}."
        * bool(others)
    )
    for suffix in ("cnf", "lrat"):
        yield _typed(f"hatsolver export {_argument(file)} --step {first} -o step.{suffix}")
    yield _typed("cake_lpr step.cnf step.lrat")
