"""Private: counting the deals that hold a contract. docs/exact-odds.md gives the method."""
