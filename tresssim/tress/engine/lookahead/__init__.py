"""Determinization and rollouts: the compiled side of `expert` and of advice."""
