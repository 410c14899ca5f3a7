"""Every step. A search cannot return one that is missing here, and `wording` must cover each."""

from typing import get_args

from hatmodels.refutation import Step
from hatsolver.check.steps.balance import Balance
from hatsolver.check.steps.bets import Bets
from hatsolver.check.steps.bipartite import Bipartite
from hatsolver.check.steps.boxes import Boxes
from hatsolver.check.steps.cases import CaseProof, Cases
from hatsolver.check.steps.classes import Classes
from hatsolver.check.steps.clausal import Clausal
from hatsolver.check.steps.components import Components
from hatsolver.check.steps.counting import Counting
from hatsolver.check.steps.entropy import Entropy
from hatsolver.check.steps.excess import Excess
from hatsolver.check.steps.first_speaker import FirstSpeaker
from hatsolver.check.steps.gluing import Gluing
from hatsolver.check.steps.independence import Independence
from hatsolver.check.steps.leaves import Leaves
from hatsolver.check.steps.merging import Merging
from hatsolver.check.steps.obstruction import Obstruction
from hatsolver.check.steps.odds import Odds
from hatsolver.check.steps.prices import Prices
from hatsolver.check.steps.shearer import Shearer
from hatsolver.check.steps.shortfall import Shortfall
from hatsolver.check.steps.supergame import Supergame
from hatsolver.check.steps.theorem import Theorem
from hatsolver.check.steps.tolls import Tolls
from hatsolver.check.steps.trading import Trading
from hatsolver.check.steps.weighted_counting import WeightedCounting
from hatsolver.check.steps.window import Window

Refutation = (
    Balance
    | Bets
    | Bipartite
    | Boxes
    | Cases
    | Clausal
    | Components
    | Counting
    | Gluing
    | Leaves
    | Merging
    | Shearer
    | Shortfall
    | Supergame
    | Theorem
    | Tolls
    | Trading
    | Window
)
ScoreBound = (
    Classes | Entropy | Excess | FirstSpeaker | Independence | Odds | Prices | WeightedCounting
)

STEPS: dict[str, type[Step]] = {
    step.name: step for step in get_args(Refutation | ScoreBound | CaseProof | Obstruction)
}
