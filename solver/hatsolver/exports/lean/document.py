"""The whole file: the statement, the lemmas, the result's own proof, and the theorem."""

import json

from hatmodels.errors import TooLargeError
from hatmodels.games.variants import ANY_WITH_LOCAL_DEALS
from hatsolver.exports.lean.boards import Board
from hatsolver.exports.lean.source import (
    STATEMENT,
    NotExportableError,
    Source,
    exporting,
    lemma_file,
)
from hatsolver.exports.lean.steps.losses import prove_loss
from hatsolver.exports.lean.syntax import DECIDE, boolean, listed, lookup, wrapped
from hatsolver.exports.lean.wins import prove_win
from hatsolver.exports.saved import Claim

LEAN_VERSION = "4.33"
_LONGEST_NAME = 60
_MOST_PLAYERS = 1000  # each step takes the kernel through all of them
_FEW_PLAYERS = 50  # Lean reads the definition of such a game within its usual limits
_LIMITS_OF_A_LARGE_GAME = ("set_option maxRecDepth 100000 in", "set_option maxHeartbeats 0 in")

_HEADER = """\
/-
A hat guessing game, exported by hatsolver. `lean FILE` checks it, with Lean {version} alone.
So that no option below can matter: `lean -o NAME.olean NAME.lean && LEAN_PATH=. leanchecker NAME`.
To know what is proved, read as far as "The proof", and then the last lines.
{trust}
-/"""
_STANDARD = "It needs only Lean's standard axioms: `propext`, `Classical.choice` and `Quot.sound`."
_NATIVE = """\
It was exported with `--native`, and uses `native_decide` for a long computation. So beside Lean's
kernel and its three standard axioms, it trusts Lean's compiler, which shows as further axioms."""
_NATIVE_UNUSED = f"`--native` allowed compiled code, but no proof was long enough.\n{_STANDARD}"
_OPTIONS = """\
-- These only lift limits on size and time, and check one theorem at a time to save memory.
set_option synthInstance.maxSize 4000
set_option maxRecDepth 100000
set_option maxHeartbeats 0
set_option Elab.async false"""


def document(*claims: Claim, native: bool = False) -> str:
    """Prove a claim whose certificates have been checked, or a family of them as one theorem.

    Raises:
        NotExportableError: The lemmas do not cover one of the steps.
    """
    source = Source(may_compile=native)
    source.use("Basics")
    if len(claims) == 1:
        game, theorem, proof = _definition(claims[0], "game"), *_proved(source, claims[0], "game")
    else:
        game, theorem, proof = _of_family(source, claims)
    trust = _NATIVE if source.compiles else _NATIVE_UNUSED if native else _STANDARD
    parts = [
        _HEADER.format(version=LEAN_VERSION, trust=trust),
        *(f"import {library}" for library in source.libraries),
        "/-! # The statement -/",
        lemma_file(STATEMENT)[1],
        game,
        f"/-- What this file proves. -/\ndef Claim : Prop := {theorem}",
        "/-! # The proof -/",
        *(f"section\n{body}\nend" for body in source.lemmas.values()),
        "/-! ## This game -/",
        _OPTIONS,
        *source.declarations,
        wrapped(f"theorem result : Claim :=\n  show {theorem} from\n  {proof}"),
        "#print axioms result\n",
    ]
    return "\n\n".join(parts)


def _of_family(source: Source, claims: tuple[Claim, ...]) -> tuple[str, str, str]:
    """The games, the conjunction of their claims, and the last step of its proof."""
    games, theorems, proofs = [], [], []
    for number, claim in enumerate(claims, start=1):
        try:
            theorem, proof = _proved(source, claim, f"row{number}")
        except NotExportableError as refusal:
            raise NotExportableError(f"row {number} of the family: {refusal}") from None
        games.append(_definition(claim, f"row{number}"))
        theorems.append(f"({theorem})")
        proofs.append(source.theorem("member", theorem, proof))
    statement = "\n".join(["\n\n".join(games), "", *_LIMITS_OF_A_LARGE_GAME])
    return statement, " ∧\n  ".join(theorems), f"⟨{', '.join(proofs)}⟩"


def _proved(source: Source, claim: Claim, name: str) -> tuple[str, str]:
    """The claim about the game of this name, and the last step of its proof."""
    with exporting("a score" if claim.score else "this game"):
        _require_scope(claim)
    labels = tuple(range(claim.game.size))
    for game in (claim.win.game if claim.win else None, claim.loss[0] if claim.loss else None):
        if game is not None:
            called = f"({name} {game.colors[0]})" if claim.any_colors else name
            source.call(Board.of(game, labels), called)
    win = prove_win(source, claim.win, labels) if claim.win else None
    loss = prove_loss(source, *claim.loss, labels) if claim.loss else None
    if claim.any_colors:
        return _hat_number(claim, name, win, loss)
    return f"{name}.Wins" if win else f"¬ {name}.Wins", str(win or loss)


def _require_scope(claim: Claim) -> None:
    """The statement must be able to say what is claimed."""
    if claim.score:
        raise TooLargeError("it takes a win, a loss or a hat number")
    if claim.game not in ANY_WITH_LOCAL_DEALS:
        raise TooLargeError(f"it needs {ANY_WITH_LOCAL_DEALS.needs}")
    if claim.game.size > _MOST_PLAYERS:
        raise TooLargeError(f"it has more than {_MOST_PLAYERS} players")
    if claim.on_trust:
        raise TooLargeError("its loss is a solver's word; solve --certify gives a proof")


def _hat_number(claim: Claim, game: str, win: str | None, loss: str | None) -> tuple[str, str]:
    """What the ends say about every number of colors, and why."""
    low, high = claim.low, claim.high
    fewer = f"Game.Wins.fewer_colors (G := {game} 0)"
    win = win or f"(Game.wins_without_colors (G := {game} 0) {DECIDE})"
    wins = f"∀ q ≤ {low}, ({game} q).Wins", f"fun _ few => {fewer} {win} few"
    if claim.loss is None:
        return wins
    if low == high:
        at_most = f"fun wins => Nat.le_of_not_lt fun many => {loss} ({fewer} wins many)"
        return f"∀ q, ({game} q).Wins ↔ q ≤ {low}", f"fun _ => ⟨{at_most}, {fewer} {win}⟩"
    loses = f"∀ q > {high}, ¬ ({game} q).Wins", f"fun _ many wins => {loss} ({fewer} wins many)"
    return (f"({wins[0]}) ∧ {loses[0]}", f"⟨{wins[1]}, {loses[1]}⟩") if claim.win else loses


def _definition(claim: Claim, title: str) -> str:
    """The game, with a line for each player. A name is only a comment, in ASCII, on one line."""
    game, any_colors, rows = claim.game, claim.any_colors, []
    for v, (name, seen) in enumerate(zip(game.players, game.sees, strict=True)):
        called = "" if name == str(v) else f", called {json.dumps(name[:_LONGEST_NAME])}"
        rows.append(f"    {listed(seen)},  -- player {v}{called}")
    head = f"def {title}"
    if any_colors:
        head = f"/-- The game with `q` colors. -/\n{head} (q : Nat)"
    colors = "fun _ => q" if any_colors else lookup(dict(enumerate(game.colors)), "0")
    return "\n".join(
        [
            *(_LIMITS_OF_A_LARGE_GAME if game.size > _FEW_PLAYERS else ()),
            f"{head} : Game where",
            wrapped(f"  players := {listed(range(game.size))}"),
            "  sees := fun v => [",
            *rows,
            "    ].getD v []  -- entry v of this list",
            wrapped(f"  colors := {colors}"),
            wrapped(f"  guesses := {lookup(dict(enumerate(game.guesses)), '0')}"),
            f"  proper := {boolean(game.proper)}",
        ]
    )
