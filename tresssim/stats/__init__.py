"""Private: intervals, paired comparisons and verdicts. Nothing here knows of cards."""
