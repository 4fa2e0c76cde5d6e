"""Where a statistic of whole games starts to mean something else."""

COMMON_STALLS = 0.01  # of the rounds: one game in six or so on the family's ladder
MOST_CARDS_HELD = 0.5  # of all the cards: beyond it, a further deck cures common stalls
MOST_UNFINISHED = 0.01  # of the games, for a finding to be stated
SETTLED = 0.8  # the halfway leader's share of the wins above which a game is as good as over
