"""Private: estimates as tables, and findings with their words. Nothing here knows of cards."""
