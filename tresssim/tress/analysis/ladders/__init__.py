"""Designing a ladder: the search, its proposal, and the checks on fresh deals."""
