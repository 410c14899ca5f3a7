"""What `verify` checks of a file beyond its certificates."""
