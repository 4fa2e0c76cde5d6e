"""Random rules, contracts and hands that are small, and dense enough for the cards to compete."""

from tests.tress.oracle.brute_force import (
    RANKS,
    SUITS,
    as_it_lies,
    is_wild,
    keeps_wilds_apart,
    targets,
    wild_limit,
)


def meld_options(random):
    return {
        "decks": random.randint(1, 4),
        "wild_rank": random.choice(["2", "2", "none", "A", "K", "7", random.choice(RANKS)]),
        "jokers": random.choice([0, 0, 2, 12]),
        "ace": random.choice(["both", "low", "high", "wrap"]),
        "max_wilds": random.choice(["any", "any", "half", "all_but_one", 1, 2]),
        "distinct_sets": random.random() < 0.3,
        "distinct_run_suits": random.random() < 0.3,
        "last_discard": random.random() < 0.7,
        "build_on_pairs": random.random() < 0.7,
    }


def run_options(random):
    """The options that say where runs may lie, and their wilds."""
    return {
        "run_gap": random.choice([0, 0, 0, 1, 2, 7]),
        "run_overlap": random.random() < 0.7,
        "adjacent_wilds": random.random() < 0.6,
    } | ({"max_wilds": "minority"} if random.random() < 0.15 else {})


def contract(random, most_cards, most_melds=4):
    words = ["set2", "set3", "set3", "set4", "set5", "set8", "run3", "run3", "run4", "run4", "run5"]
    words += ["run7", "run13"]
    melds, room = [], most_cards
    for _ in range(random.randint(1, most_melds)):
        if fitting := [word for word in words if int(word[3:]) <= room]:
            melds.append(random.choice(fitting))
            room -= int(melds[-1][3:])
    return " + ".join(melds)


def shuffled_deck(random, rules, least):
    """At least so many cards, of few suits and neighbouring ranks, often around the ace."""
    while True:
        first = random.choice([9, 10, 11, 12, random.randrange(13)])
        ranks = [RANKS[(first + step) % 13] for step in range(random.randint(4, 13))]
        suits = random.sample(SUITS, random.randint(1, 4))
        cards = {rank + suit for rank in ranks for suit in suits}
        if rules["wild_rank"] != "none":
            cards.add(rules["wild_rank"] + suits[0])
        deck = sorted(cards) * rules["decks"] + ["JK"] * random.randint(0, rules["jokers"])
        if len(deck) >= least:
            random.shuffle(deck)
            return deck


def draw_meld(random, kind, size, deck, rules):
    """Take a meld's cards out of the deck: its Target and cards, or None if none can be made."""
    for target in random.sample(found := targets(kind, size, rules["ace"]), len(found)):
        left, cards = list(deck), []
        for place in target.places:
            real = [
                card for card in left if place in (card, card[:-1]) and not is_wild(card, rules)
            ]
            if choices := real or [card for card in left if is_wild(card, rules)]:
                cards.append(choices[0])
                left.remove(choices[0])
        wilds = sum(is_wild(card, rules) for card in cards)
        # With fewer than two natural cards, a meld's text would not say what it is.
        is_meld = len(cards) == size and wilds <= min(size - 2, wild_limit(size, rules))
        if is_meld and keeps_wilds_apart(target, cards, rules):
            deck[:] = left
            return as_it_lies(target, cards, rules), cards
    return None


def game_options(random):
    """Every option of a game, at sizes where a round takes a few turns. It may be unplayable."""
    players, hand_size = random.choice([2, 2, 3, 3, 4, 5, 6, 7, 8]), random.randint(2, 9)
    ladder = [contract(random, hand_size + 1, 3) for _ in range(random.randint(1, 3))]
    starts = [random.randint(1, len(ladder)) for _ in range(players)]
    return meld_options(random) | {
        "decks": random.choice([1, 1, 1, 2, 3, 4]),
        "ladder": ladder,
        "players": players,
        "hand_size": hand_size,
        "max_buys": random.randint(0, 3),
        "buy_penalty": random.randint(0, 3),
        "max_hand": hand_size + random.randint(1, 7),
        "buy_priority": random.choice(["first_to_ask", "turn_order"]),
        "free_discard": random.random() < 0.3,
        "lay_down": random.choice(["forced", "free"]),
        "build_same_turn": random.random() < 0.7,
        "swap_wilds": random.random() < 0.6,
        "last_round": random.choice(["whole_hand", "contract_only"]),
        "advance": random.choice(["made", "everyone"]),
        "winner": random.choice(["first_done", "fewest_points"]),
        "starter": random.choice(["rotate", "last_out", "fixed"]),
        "points": {name: random.randint(0, 30) for name in random.sample([*RANKS, "wild"], 3)},
        "head_start": starts if random.random() < 0.3 else None,
    }


def house_options(random, game):
    """More options for these of `game_options`, each away from its default now and then."""
    ladder, largest = game["ladder"], game["max_hand"] - 1
    sizes = [min(game["hand_size"] + random.randint(-1, 2), largest) for _ in ladder]
    changes = {
        "hand_sizes": sizes,
        "buy_limits": [random.randint(0, 3) for _ in ladder],
        "buys_carry_over": True,
        "buy_when_down": True,
        "new_melds": True,
        "free_discard_when_down": False,
        "joker_points": random.randint(0, 50),
        "out_at_once_bonus": random.randint(1, 50),
        "max_reshuffles": random.randint(0, 2),
        "dealt_wilds": [random.choice([0, 0, 1, 2]) for _ in range(game["players"])],
    }
    chosen = {name: value for name, value in changes.items() if random.random() < 0.35}
    return run_options(random) | chosen
