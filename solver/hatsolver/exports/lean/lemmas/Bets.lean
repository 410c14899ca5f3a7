import Windows

/-! ## Fair bets, whose payoffs bound the cost of each deal that is won -/

/-- It is placed where, of the others who do not see `player`, just those in `right` are right. -/
structure Bet where
  player : Nat
  stake : Rat
  right : List Nat

def Bet.placed (b : Bet) (G : Game) (right : Nat → Bool) : Bool :=
  G.players.all fun u => u = b.player || b.player ∈ G.seen u || right u == (u ∈ b.right : Bool)

def Bet.payoff (b : Bet) (G : Game) (right : Nat → Bool) : Rat :=
  b.stake * (ind (b.placed G right) * ind (right b.player) -
    G.share b.player * ind (b.placed G right))

theorem Bet.mean_payoff {G : Game} (P : Play G) (colors : G.HasColors) (b : Bet)
    (hv : b.player ∈ G.players) : G.mean (fun x => b.payoff G (P.right · x)) = 0 := by
  have fair := P.mean_right colors hv (f := fun x => ind (b.placed G (P.right · x))) fun x c =>
    congrArg ind <| Bool.eq_iff_iff.2 <| by
      simp only [placed, List.all_eq_true]
      refine forall_congr' fun u => forall_congr' fun hu => ?_
      by_cases own : u = b.player
      · simp [own]
      by_cases seen : b.player ∈ G.seen u
      · simp [seen]
      rw [P.ignores hu (Ne.symm own) seen x c]
  simp only [payoff, Game.mean_mul, Game.mean_sub, fair]
  grind

/-- It is a function of who is right on one deal. -/
def Cost.ofOneDeal (G : Game) : Cost → Bool
  | zero => true
  | is v _ => v ∈ G.players
  | add a b => a.ofOneDeal G && b.ofOneDeal G
  | price _ a => a.ofOneDeal G
  | _ => false

def Cost.on (right : Nat → Bool) : Cost → Nat
  | is v value => (right v == value).toNat
  | add a b => a.on right + b.on right
  | price rises a => priceOf rises (a.on right)
  | _ => 0

theorem Cost.eval_on {G : Game} (P : Play G) (x : Hats) {right : Nat → Bool}
    (same : ∀ v ∈ G.players, right v = P.right v x) (cost : Cost) (h : cost.ofOneDeal G) :
    cost.eval P x = cost.on right := by
  induction cost <;> simp_all [ofOneDeal, eval, on]

/-- The bets pay nothing on average, so some window costs no more than `base` a deal. -/
theorem Game.cheapByBets (G : Game) (bets : List Bet) (base : Rat) (cost : Cost)
    (fixed free : List Nat) (limit : Nat)
    (h : G.proper = false ∧ G.HasColors ∧ cost.ofOneDeal G ∧ (∀ v ∈ free, v ∈ G.players) ∧
      (∀ b ∈ bets, b.player ∈ G.players) ∧ G.ways free * base < (limit + 1 : Nat) ∧
      ∀ S ∈ subsets G.players, S ≠ [] →
        (cost.on (· ∈ S) : Nat) ≤ base + sumOf bets (·.payoff G (· ∈ S))) :
    G.Cheap true fixed (fun _ => 0) (cost.totals free) limit := by
  obtain ⟨all, colors, simple, within, players, low, paid⟩ := h
  intro P wins
  have each x (range : G.InRange x) :
      (cost.eval P x : Nat) ≤ base + sumOf bets (·.payoff G (P.right · x)) := by
    obtain ⟨v, hv, right⟩ := wins rfl x (range.isDeal all)
    have bound := paid _ (filter_mem_subsets (P.right · x) _)
      (List.ne_nil_of_mem (List.mem_filter.2 ⟨hv, right⟩))
    have same u (hu : u ∈ G.players) :
        decide (u ∈ G.players.filter (P.right · x)) = P.right u x := by simp [hu]
    rwa [← Cost.eval_on P x same cost simple, sumOf_congr fun b hb => ?_] at bound
    have placed : b.placed G (· ∈ G.players.filter (P.right · x)) = b.placed G (P.right · x) :=
      Bool.eq_iff_iff.2 (by simp +contextual [Bet.placed])
    simp only [Bet.payoff, placed, same _ (players b hb)]
  have mean := mean_le colors each
  rw [mean_add, mean_const colors, mean_sumOf,
    sumOf_congr fun b hb => b.mean_payoff P colors (players b hb), sumOf_const, Rat.mul_zero,
    Rat.add_zero] at mean
  obtain ⟨x, range, low⟩ := exists_lt_of_mean_lt colors
    (f := fun x => (cost.totals free).eval P x) (g := fun _ => (limit + 1 : Nat)) (by
      simp only [Cost.eval_totals, ← sumOf_cast, mean_deals within, mean_const colors]
      exact Std.lt_of_le_of_lt (Rat.mul_le_mul_of_nonneg_left mean Rat.natCast_nonneg) low)
  exact ⟨x, range, by simp [Alike, all], Nat.le_of_lt_succ (Rat.natCast_lt_natCast.1 low)⟩
