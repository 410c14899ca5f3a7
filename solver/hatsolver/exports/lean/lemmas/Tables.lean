import DealSets
import Numbers

/-! ## Wins by tables

A *reason* to put a deal aside is that somebody is right, or that the deal is not proper. The tables
win if no deal is left. A large sparse game is taken in pieces. Each piece proves a new reason,
which marks some ways to deal a few hats as won, whatever the other hats are.
-/

namespace Tables

/-- `tables v` lists the guesses of `v`, view by view. -/
def guess (G : Game) (tables : Nat → Numbers) (v : Nat) (hat : Hats) : List Nat :=
  (List.range (G.guesses v)).map fun i =>
    (tables v).get (i + G.guesses v * viewNumber G.colors hat (G.seen v))

inductive Reason where
  /-- Guess number `i` of `v` is right. -/
  | right (v i : Nat)
  /-- `v` sees a hat of their own color on `u`. -/
  | clash (v u : Nat)
  /-- The mark of the hats of `scope` is `value`. -/
  | marked (scope : List Nat) (marks : Nat) (value : Bool)
  deriving DecidableEq

variable (G : Game) (tables : Nat → Numbers)

def Reason.Holds (hat : Hats) : Reason → Prop
  | right v i => hat v = (tables v).get (i + G.guesses v * viewNumber G.colors hat (G.seen v))
  | clash v u => hat v = hat u
  | marked scope marks value => marks.testBit (viewNumber G.colors hat scope) = value

/-- The players whose hats pick an entry. -/
def Reason.scope : Reason → List Nat
  | right v _ => G.seen v
  | clash _ u => [u]
  | marked scope _ _ => scope

/-- The deals on which it does not hold. Matching on a guess lets the kernel reuse its set. -/
noncomputable def Reason.fails (order : List Nat) : Reason → Nat
  | right v i => G.byView order (fun n => ((tables v).get n).rec (G.notWearing order v 0)
      fun c _ => G.notWearing order v (Nat.succ c)) (G.seen v) i (G.guesses v)
  | clash v u => G.byView order (G.notWearing order v) [u] 0 1
  | marked scope marks value =>
    G.byView order (fun n => bif marks.testBit n == value then 0 else G.everyDeal order) scope 0 1

theorem Reason.mem_fails {order : List Nat} {hat : Hats} (range : ∀ u ∈ order, hat u < G.colors u)
    {r : Reason} (within : ∀ u ∈ r.scope G, u ∈ order) (h : ¬ r.Holds G tables hat) :
    (r.fails G tables order).testBit (G.placeOf hat order) := by
  have other {v c} (h : ¬ hat v = c) : (G.notWearing order v c).testBit (G.placeOf hat order) :=
    Game.mem_dealsWith range (by grind)
  cases r <;> refine Game.mem_byView range _ within ?_ <;> simp only [Holds, scope] at h ⊢
  · generalize Numbers.get .. = c at h ⊢
    cases c <;> exact other h
  · exact other (by simpa [viewNumber] using h)
  · simpa [beq_false_of_ne h, Game.everyDeal] using Game.mem_dealsWith range fun _ => rfl

/-- Every deal on which the reason holds is won. -/
def Reason.Sound (r : Reason) : Prop :=
  ∀ hat, G.IsDeal hat → r.Holds G tables hat → ∃ v ∈ G.players, hat v ∈ guess G tables v hat

/-- The reasons that are sound by the rules alone. -/
def Reason.basic : Reason → Bool
  | right v i => v ∈ G.players ∧ i < G.guesses v
  | clash v u => G.proper ∧ v ∈ G.players ∧ u ∈ G.seen v
  | marked .. => false

theorem Reason.sound_of_basic {r : Reason} (h : r.basic G) : r.Sound G tables := by
  intro hat deal holds
  cases r <;> simp only [basic, Holds, decide_eq_true_eq] at h holds
  · exact ⟨_, h.1, List.mem_map.2 ⟨_, List.mem_range.2 h.2, holds.symm⟩⟩
  · exact absurd holds.symm ((deal _ h.2.1).2 h.1 _ h.2.2)
  · contradiction

/-- The deals on which none of the reasons holds. -/
noncomputable def left (order : List Nat) (reasons : List Reason) : Nat :=
  reasons.foldr (fun r => Nat.land (r.fails G tables order)) (G.everyDeal order)

def AllSound (known : List Reason) : Prop := ∀ r ∈ known, r.Sound G tables

variable {G tables}

theorem mem_left {order : List Nat} {hat : Hats} (range : ∀ u ∈ order, hat u < G.colors u)
    (reasons : List Reason)
    (h : ∀ r ∈ reasons, (∀ u ∈ r.scope G, u ∈ order) ∧ ¬ r.Holds G tables hat) :
    (left G tables order reasons).testBit (G.placeOf hat order) := by
  induction reasons with
  | nil => exact Game.mem_dealsWith range fun _ => rfl
  | cons r rest ih =>
    obtain ⟨⟨within, fails⟩, h⟩ := List.forall_mem_cons.1 h
    exact testBit_land.2 ⟨Reason.mem_fails G tables range within fails, ih h⟩

theorem AllSound.nil : AllSound G tables [] := by simp [AllSound]

/-- A piece: however the hats of `order` are dealt, if `scope` is marked then a reason holds. -/
theorem AllSound.add {known : List Reason} (sound : AllSound G tables known)
    (scope : List Nat) (marks : Nat) (order : List Nat) (reasons : List Reason)
    (h : (∀ u ∈ order, u ∈ G.players) ∧ (∀ u ∈ scope, u ∈ order) ∧
      (∀ r ∈ reasons, (r.basic G ∨ r ∈ known) ∧ ∀ u ∈ r.scope G, u ∈ order) ∧
      left G tables order (.marked scope marks false :: reasons) = 0) :
    AllSound G tables (.marked scope marks true :: known) := by
  obtain ⟨players, within, each, nothing⟩ := h
  refine List.forall_mem_cons.2 ⟨fun hat deal marked =>
    Classical.byContradiction fun lost => ?_, sound⟩
  have range u (hu : u ∈ order) := (deal u (players u hu)).1
  suffices (left G tables order (.marked scope marks false :: reasons)).testBit
      (G.placeOf hat order) by
    simp [nothing] at this
  refine mem_left range _
    (List.forall_mem_cons.2 ⟨⟨within, by simpa [Reason.Holds]⟩, fun r hr => ?_⟩)
  exact ⟨(each r hr).2, fun holds =>
    lost ((each r hr).1.elim (r.sound_of_basic G tables) (sound r) hat deal holds)⟩

/-- The last piece marks the only way to deal no hats. -/
theorem AllSound.wins {known : List Reason}
    (sound : AllSound G tables (.marked [] 1 true :: known)) : G.Wins := by
  refine ⟨⟨guess G tables, by simp [guess], fun v _ a b same => ?_⟩, fun hat deal => ?_⟩
  · simp only [guess, viewNumber_congr same]
  · exact sound _ (List.mem_cons_self ..) hat deal (by simp [Reason.Holds, viewNumber])

/-- For compiled code, which plays the deals one by one. -/
theorem wins_by_playing (G : Game) (tables : Nat → Numbers)
    (h : (G.deals G.players fun _ => 0).all fun hat => G.players.any fun v =>
      (guess G tables v hat).contains (hat v) || G.proper && (G.seen v).any (hat · == hat v)) :
    G.Wins := by
  refine ⟨⟨guess G tables, by simp [guess], fun v _ a b same => ?_⟩, fun hat deal => ?_⟩
  · simp only [guess, viewNumber_congr same]
  have listed : mix G.players hat (fun _ => 0) ∈ G.deals G.players fun _ => 0 :=
    Game.mem_deals.2 fun v => by have := deal v; grind [mix]
  obtain ⟨v, hv, won⟩ := List.any_eq_true.1 (List.all_eq_true.1 h _ listed)
  have same : ∀ u ∈ G.seen v, mix G.players hat (fun _ => 0) u = hat u := by grind [mix, Game.seen]
  have own : mix G.players hat (fun _ => 0) v = hat v := by simp [mix, hv]
  simp only [Bool.or_eq_true, Bool.and_eq_true, List.any_eq_true, beq_iff_eq, own] at won
  rcases won with right | ⟨proper, u, hu, clash⟩
  · exact ⟨v, hv, by simpa [guess, viewNumber_congr same] using right⟩
  · exact absurd ((same u hu).symm.trans clash) ((deal v hv).2 proper u hu)

end Tables
