"""What the solver answers, and why it may stop without an answer. No certificate needs it."""
