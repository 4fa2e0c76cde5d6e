"""Private: charts, wording and report pages. The modules at this level know neither game."""
