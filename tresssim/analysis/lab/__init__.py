"""Private: the house-rule laboratory, where rule sets and line-ups meet on the same deals."""
