"""Private: playing games, one decision at a time or by the thousand, and advice on a move."""
