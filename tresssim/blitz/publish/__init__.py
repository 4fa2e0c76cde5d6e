"""Private: the Dutch Blitz report."""
