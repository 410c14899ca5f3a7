"""What a saved result or score claims. With `hatmodels` and `check`, the trusted base."""
