"""Private: the compiled event loop of Dutch Blitz. Its clock counts simulated milliseconds."""
