"""Private: numbers and sentences in English and Norwegian. Nothing here knows of cards."""
