"""Holds a logged game of Dutch Blitz against the rules. It shares no code with the package."""

from collections import Counter

DECK = Counter(f"{c} {v}" for c in ("red", "blue", "yellow", "green") for v in range(1, 11))
GIRLS = ("yellow", "green")
ROUND_LIMIT = 200
TIMES = {
    "turn": "turn_time",
    "pick_up": "pick_up_time",
    "refill": "post_time",
    "build": "post_time",
    "play": "centre_time",
    "too_late": "centre_time",
    "misplay": "centre_time",
}
TICK = 0.0011  # the clock rounds to milliseconds


class FoulError(Exception):
    pass


def require(condition, rule):
    if not condition:
        raise FoulError(rule)


def colour(card):
    return card.split()[0]


def value(card):
    return int(card.split()[1])


def follows(card, under):
    return colour(card) == colour(under) and value(card) == value(under) + 1


def check_game(game):
    """Raise FoulError at the first broken rule. Returns how often each action was seen."""
    rules, seen = game["rules"], Counter()
    scores = [0] * rules["players"]
    for number, played in enumerate(game["rounds"], 1):
        require(played["round"] == number, "rounds are numbered in order")
        require(max(scores) < rules["target"], "the game ends when someone has the target")
        points = Round(game, played).check()
        scores = [score + gained for score, gained in zip(scores, points, strict=True)]
        require(played["score"] == scores, "scores add up")
        seen.update(event["action"] for event in played["events"])
        seen["stalled"] += played["caller"] is None
        seen["whole_pile"] += any(
            e["action"] == "build" and e["count"] > 1 for e in played["events"]
        )
    require(game["finished"] == (max(scores) >= rules["target"]), "finished means on target")
    require(game["finished"] or len(game["rounds"]) == ROUND_LIMIT, "the game goes on until then")
    best = [seat for seat, score in enumerate(scores) if score == max(scores)]
    require(game["winners"] == best, "the highest score wins")
    return seen


class Round:
    def __init__(self, game, played):
        self.rules, self.speeds, self.played = game["rules"], game["speeds"], played
        self.seats = range(self.rules["players"])
        posts = self.rules["post_piles"]
        posts = {2: 5}.get(len(self.seats), 3) if posts == "auto" else posts
        self.posts = [f"post {number}" for number in range(posts)]
        self.piles = [
            {"wood": [], **{name: list(cards) for name, cards in dealt.items()}}
            for dealt in played["deal"]
        ]
        self.centre = {}  # name -> [(card, seat, time)]
        self.now = 0
        self.free_at = [0 for _ in self.seats]
        self.pauses = []
        self.shifts_in_vain = [0 for _ in self.seats]

    def check(self):
        self.check_deal()
        for event in self.played["events"]:
            require(all(own["blitz"] for own in self.piles), "an empty Blitz pile ends the round")
            self.check_time(event)
            own = self.piles[event["seat"]]
            if event["action"] != "refill":
                require(all(own[post] for post in self.posts), "an empty post pile is refilled")
            getattr(self, event["action"])(event, own)
            if event["action"] in ("play", "build", "refill"):
                self.shifts_in_vain = [0 for _ in self.seats]
            self.check_cards(event["seat"])
        self.check_ending()
        return self.check_points()

    def check_deal(self):
        sizes = self.rules["blitz_pile"]
        require(len(self.piles) == len(self.seats), "everyone is dealt in")
        for seat, own in enumerate(self.piles):
            require(set(own) == {"blitz", "wood", "hand", *self.posts}, "the piles that are laid")
            require(all(len(own[post]) == 1 for post in self.posts), "post piles start with one")
            size = sizes if isinstance(sizes, int) else sizes[seat]
            require(len(own["blitz"]) == size, "the size of the Blitz pile")
            self.check_cards(seat)

    def played_by(self, seat):
        return [card for pile in self.centre.values() for card, by, _ in pile if by == seat]

    def check_cards(self, seat):
        cards = [card for pile in self.piles[seat].values() for card in pile] + self.played_by(seat)
        require(len(cards) == 40 and set(cards) == set(DECK), "all 40 cards are in one place each")

    def check_time(self, event):
        seat, began, time = event["seat"], event["began"], event["time"]
        require(time >= self.now, "time runs forward, and nothing lands during a pause")
        require(began >= self.free_at[seat] - TICK, "one thing at a time")
        self.now = self.free_at[seat] = time
        took = time - began
        if event["action"] == "shift":
            require(abs(took - self.rules["stuck_pause"]) < TICK, "being stuck takes its time")
            return
        # A pause that began just as the action did may have come before it or after it.
        pause = self.rules["dutch_pause"]
        surely_paused = pause * sum(began < start for start in self.pauses)
        perhaps_paused = pause * sum(began <= start for start in self.pauses)
        least, most = self.span(seat, TIMES[event["action"]])
        require(least + surely_paused <= took <= most + perhaps_paused, "an action takes its time")

    def span(self, seat, timing):
        mean, jitter = self.rules[timing] / self.speeds[seat], self.rules["jitter"]
        return mean * (1 - jitter) - TICK, mean * (1 + jitter) + TICK

    def showing(self, event, own):
        source = event["from"]
        require(source in ("blitz", "wood", *self.posts), "cards come from a pile that is face up")
        require(own[source][-1:] == [event["card"]], "only the top card moves")
        return own[source]

    def turn(self, event, own):
        hand, wood = own["hand"], own["wood"]
        require(event["count"] == min(3, len(hand)) > 0, "three cards are turned, or the last")
        if self.rules["short_turn"] == "carry":
            require(len(hand) >= 3 or not wood, "the last one or two are carried")
        wood += [hand.pop() for _ in range(event["count"])]
        require(wood[-1] == event["card"], "the last card turned shows")

    def pick_up(self, event, own):
        may_keep = 2 if self.rules["short_turn"] == "carry" else 0
        require(len(own["hand"]) <= may_keep, "the hand is used up before the wood is picked up")
        require(event["count"] == len(own["wood"]) > 0, "all the wood is picked up")
        own["hand"], own["wood"] = own["wood"][::-1] + own["hand"], []

    def refill(self, event, own):
        require(event["from"] == "blitz", "a post pile is refilled from the Blitz pile")
        require(event["to"] in self.posts and not own[event["to"]], "only an empty one is refilled")
        own[event["to"]].append(self.showing(event, own).pop())

    def build(self, event, own):
        source, count = self.showing(event, own), event["count"]
        require(event["to"] in self.posts, "only post piles are built on")
        if count != 1:
            require(self.rules["move_whole_piles"], "one card moves at a time")
            require(event["from"] in self.posts and count == len(source), "a whole post pile moves")
        card, under = source[-count], own[event["to"]][-1]
        require(value(card) == value(under) - 1, "a post pile goes down by one")
        require((colour(card) in GIRLS) != (colour(under) in GIRLS), "boy and girl alternate")
        own[event["to"]] += source[-count:]
        del source[-count:]

    def play(self, event, own):
        card = self.showing(event, own).pop()
        pile = self.centre.setdefault(event["to"], [])
        if pile:
            require(follows(card, pile[-1][0]), "a centre pile goes up by one in its colour")
            self.check_noticed(event, pile[-1])
        else:
            require(value(card) == 1, "a 1 starts a centre pile")
        pile.append((card, event["seat"], event["time"]))

    def check_noticed(self, event, under):
        """Another's card is seen after the delay, or on reaching for its pile in vain."""
        (_, by, landed), seat = under, event["seat"]
        delay = self.rules["notice_delay"] / self.speeds[seat]
        if by == seat or event["began"] >= landed + delay - TICK:
            return
        reached = any(
            (e["action"], e["seat"], e["to"]) == ("too_late", seat, event["to"])
            and landed <= e["time"] <= event["began"]
            for e in self.played["events"]
        )
        require(reached, "a play is noticed only after a delay")

    def too_late(self, event, own):
        self.showing(event, own)
        card, seat = event["card"], event["seat"]
        rivals = [by for laid, by, _ in self.centre.get(event["to"], []) if laid == card]
        require(rivals and rivals != [seat], "a card is too late only if another took its place")
        self.free_at[seat] += self.span(seat, "take_back_time")[0]

    def misplay(self, event, own):
        self.showing(event, own)
        require(self.rules["misplay_rate"] > 0, "nobody misplays at a rate of 0")
        self.pauses.append(self.now)
        self.now += self.rules["dutch_pause"] - TICK
        self.free_at[event["seat"]] = self.now + self.span(event["seat"], "take_back_time")[0]

    def shift(self, event, own):
        self.require_stuck(own, self.cycle(own))
        require(own["wood"][-1:] == [event["card"]], "the top wood card goes to the bottom")
        own["wood"].insert(0, own["wood"].pop())
        self.shifts_in_vain[event["seat"]] += 1

    def cycle(self, own):
        """The wood cards that come up if the player only ever turns."""
        order, shown = own["hand"][::-1] + own["wood"], set(own["wood"][-1:])
        if self.rules["short_turn"] == "carry" and len(order) > 3:
            return shown | {order[(3 * turn + 2) % len(order)] for turn in range(len(order))}
        return shown | {*order[2::3], *order[-1:]}

    def require_stuck(self, own, from_wood):
        tops = [pile[-1][0] for pile in self.centre.values()]
        for card in {*from_wood, *(own[name][-1] for name in ("blitz", *self.posts))}:
            fits = value(card) == 1 or any(follows(card, top) for top in tops)
            require(not fits, "a stuck player has nothing for the centre")

    def check_ending(self):
        empty = [seat for seat in self.seats if not self.piles[seat]["blitz"]]
        caller = self.played["caller"]
        require(empty == ([] if caller is None else [caller]), "whoever is out calls Blitz")
        if caller is not None:
            require(self.played["seconds"] == self.now, "the round ends at once")
            return
        for own, shifts in zip(self.piles, self.shifts_in_vain, strict=True):
            # Shifting on could not help: no card at all in wood or hand fits the centre.
            self.require_stuck(own, own["wood"] + own["hand"])
            require(shifts == 2 or not own["wood"] + own["hand"], "a stall follows two shifts")

    def check_points(self):
        centre = [len(self.played_by(seat)) for seat in self.seats]
        left = [len(own["blitz"]) for own in self.piles]
        points = [cards - 2 * kept for cards, kept in zip(centre, left, strict=True)]
        logged = [self.played[name] for name in ("centre_cards", "blitz_left", "points")]
        require(logged == [centre, left, points], "+1 in the centre, -2 in the Blitz pile")
        return points
