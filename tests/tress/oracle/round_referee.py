"""The referee of one round. It follows every card, and stops at the first foul."""

from collections import Counter
from dataclasses import dataclass, field

from tests.tress.oracle import brute_force as brute
from tests.tress.oracle.brute_force import DECK, Target

MAX_TURNS_EACH = 200
BUILDS = ("build_set", "build_low", "build_high")
LAYS = ("lay_set", "lay_run")
SMALLEST_NEW_MELD = {"set": 3, "run": 4}


class FoulError(AssertionError):
    pass


def require(condition, rule):
    if not condition:
        raise FoulError(rule)


@dataclass
class Player:
    seat: int
    bot: str
    contract: int
    old_buys: int  # from earlier tries at this contract, where they count
    hand: list = field(default_factory=list)
    turns: int = 0
    down_turn: int = 0
    buys: int = 0
    held_turns: int = 0


@dataclass
class Meld:
    target: Target
    cards: list

    @property
    def kind(self):
        return "set" if self.target.rank else "run"


class Watcher:
    """Is shown each decision before it is carried out. This one has no opinion."""

    def free_discard(self, game, player, taken): ...
    def buying(self, game, eligible, buyer): ...
    def lay_down(self, game, player, could, did): ...
    def discard(self, game, player, card, may_build): ...


class Round:
    def __init__(self, rules, number, players, events, watcher):
        self.rules, self.number, self.players = rules, number, players
        self.events, self.watcher = events, watcher
        self.stock = Counter(DECK * rules["decks"] + ["JK"] * rules["jokers"])
        self.all_cards = self.stock.copy()
        self.discards, self.melds, self.reshuffles = [], [], 0
        self.turn, self.discarder, self.out, self.ambush = 0, None, None, False

    def play(self, starters):
        self.starter = self.events[0].get("seat")
        require(self.starter in starters, "the wrong player starts")
        self.deal()
        while self.out is None and self.turn < MAX_TURNS_EACH * len(self.players):
            if self.next_is("stall"):
                require(self.supply() == 0, "a stall although there is a card to draw")
                break
            player = self.from_seat(self.starter + self.turn)[0]
            self.turn += 1
            self.take_turn(player)
        if self.out is None:
            self.take("stall")
        self.check_every_card_is_somewhere()
        return [self.score(player) for player in self.players]

    def deal(self):
        for player in self.from_seat(self.starter):
            event = self.take("contract", player)
            require(event["contract"] == player.contract, "the wrong contract")
        while self.next_is("deal"):
            event = self.take("deal")
            self.players[event["seat"]].hand.append(self.from_stock(event))
        for player in self.players:
            require(len(player.hand) == self.cards_dealt(player), "a misdeal")
            sure = self.rules["dealt_wilds"][player.seat] if self.rules["dealt_wilds"] else 0
            require(brute.split(player.hand, self.rules)[1] >= sure, "too few wilds are dealt")
        self.dealt = [list(player.hand) for player in self.players]
        self.discards.append(self.from_stock(self.take("turn_up")))

    def take_turn(self, player):
        was_empty = not self.melds
        player.turns += 1
        if not self.take_free_discard(player):
            self.draw("draw", player)
            self.offer_discard(player)
        require(len(player.hand) <= self.rules["max_hand"], "too many cards in hand")
        just_down = not player.down_turn and self.lay_down(player)
        at_once = just_down and self.is_all_at_once(player)
        may_build = player.down_turn and (not just_down or at_once or self.rules["build_same_turn"])
        while self.next_is(*BUILDS, *LAYS, "swap_in"):
            require(may_build, "building is not allowed now")
            if self.next_is(*LAYS):
                self.lay_new_meld(player)
            else:
                self.swap(player) if self.next_is("swap_in") else self.build(player)
        if player.hand:
            require(not at_once or self.rules["last_discard"], "a discard on the last contract")
            self.discard(player, may_build)
        require(not (at_once and player.hand), "the last contract did not empty the hand")
        if not player.hand:
            self.out, self.ambush = player.seat, was_empty

    def take_free_discard(self, player):
        taken = self.next_is("take")
        require(self.has_free_discard(player) or not taken, "there is no free discard")
        if self.has_free_discard(player):
            self.watcher.free_discard(self, player, taken)
        if taken:
            player.hand.append(self.from_discards(self.take("take", player)))
        return taken

    def draw(self, action, player):
        if self.next_is("reshuffle"):
            self.reshuffle(keep=int(action == "draw"))
        player.hand.append(self.from_stock(self.take(action, player)))

    def reshuffle(self, keep):
        """The top discard stays out of it, also when it has just been bought."""
        require(not self.stock.total(), "a reshuffle before the stock is empty")
        require(self.may_reshuffle(), "one reshuffle too many")
        self.reshuffles += 1
        shuffled = Counter()
        while self.next_is("reshuffle"):
            shuffled[self.take("reshuffle")["card"]] += 1
        cut = len(self.discards) - keep
        require(shuffled == Counter(self.discards[:cut]), "the wrong cards are reshuffled")
        self.stock, self.discards = shuffled, self.discards[cut:]

    def offer_discard(self, on_turn):
        eligible = [each for each in self.from_seat(on_turn.seat) if self.may_buy(each, on_turn)]
        buyer = self.players[self.events[0]["seat"]] if self.next_is("buy") else None
        require(buyer is None or buyer in eligible, "this player may not buy")
        self.watcher.buying(self, eligible, buyer)
        if buyer:
            buyer.hand.append(self.from_discards(self.take("buy", buyer)))
            buyer.buys += 1
            for _ in range(self.rules["buy_penalty"]):
                self.draw("penalty", buyer)

    def may_buy(self, player, on_turn):
        rules = self.rules
        hand_after = len(player.hand) + 1 + rules["buy_penalty"] + (player is not on_turn)
        return (
            player is not self.discarder
            and (not player.down_turn or rules["buy_when_down"])
            and player.old_buys + player.buys < self.for_contract(player, "buy_limits", "max_buys")
            and hand_after <= rules["max_hand"]
            and not (player is on_turn and self.has_free_discard(player))
            and self.supply() >= rules["buy_penalty"]
        )

    def lay_down(self, player):
        did = self.next_is(*LAYS)
        could = did or self.can_lay_down(player)
        require(did or not could or self.rules["lay_down"] == "free", "a forced lay-down is missed")
        self.watcher.lay_down(self, player, could, did)
        player.held_turns += could and not did
        if did:
            first, count = len(self.melds), len(brute.melds_of(self.contract_of(player)))
            while self.next_is(*LAYS) and len(self.melds) < first + count:
                self.melds.append(self.lay_meld(player))
            self.check_contract(player, self.melds[first:])
            player.down_turn = player.turns
        return did

    def can_lay_down(self, player):
        if self.is_all_at_once(player):
            table = [brute.as_it_lies(meld.target, meld.cards, self.rules) for meld in self.melds]
            return brute.can_go_out(player.hand, self.contract_of(player), self.rules, table)
        return brute.holds(player.hand, self.contract_of(player), self.rules)

    def lay_meld(self, player):
        action, steps = self.events[0]["action"], []
        while self.next_is(action) and self.events[0]["meld"] == len(self.melds):
            steps.append(self.take(action, player))
        places = [step["stands_for"] for step in steps]
        possible = brute.targets(action[-3:], len(steps), self.rules["ace"]) if steps else []
        target = next((each for each in possible if each.places == places), None)
        require(target, "not a meld")
        meld = Meld(target, [self.to_meld(player, step, step["stands_for"]) for step in steps])
        _, wilds = brute.split(meld.cards, self.rules)
        require(wilds <= brute.wild_limit(len(meld.cards), self.rules), "too many wilds")
        self.check_wilds_apart(meld)
        return meld

    def check_contract(self, player, melds):
        laid = sorted((meld.kind, len(meld.cards)) for meld in melds)
        require(laid == sorted(brute.melds_of(self.contract_of(player))), "not the contract")
        targets = [meld.target for meld in melds]
        for at, target in enumerate(targets):
            require(brute.may_join(target, targets[:at], self.rules), "the melds are too alike")

    def check_wilds_apart(self, meld):
        require(brute.keeps_wilds_apart(meld.target, meld.cards, self.rules), "two wilds touch")

    def lay_new_meld(self, player):
        require(self.rules["new_melds"], "no new melds may be laid")
        meld = self.lay_meld(player)
        require(len(meld.cards) >= SMALLEST_NEW_MELD[meld.kind], "the new meld is too small")
        self.melds.append(meld)

    def build(self, player):
        event = self.take(self.events[0]["action"], player)
        meld, is_low = self.meld_of(event), event["action"] == "build_low"
        if event["action"] == "build_set":
            require(meld.target.rank, "not a set")
            require(brute.takes_cards(meld.target, self.rules), "a par takes no further card")
            grown, place = meld.target._replace(size=meld.target.size + 1), meld.target.rank
        else:
            require(meld.target.suit, "not a run")
            growths = brute.growths(meld.target, self.rules["ace"])
            ends = {run.low < meld.target.low: (run, card) for run, card in growths}
            require(is_low in ends, "the run cannot grow at this end")
            grown, place = ends[is_low]
        require(event["stands_for"] == place, "the wrong place")
        meld.cards.insert(0 if is_low else len(meld.cards), self.to_meld(player, event, place))
        meld.target = grown
        self.check_wilds_apart(meld)

    def swap(self, player):
        require(self.rules["swap_wilds"], "wilds may not be swapped")
        real, wild = self.take("swap_in", player), self.take("swap_out", player)
        meld, at = self.meld_of(real), real["place"]
        require(meld.target.suit and at < len(meld.cards), "no such place in a run")
        require(meld.cards[at] == wild["card"] and self.is_wild(wild["card"]), "no wild to take")
        require(not self.is_wild(real["card"]), "only the real card is traded for a wild")
        meld.cards[at] = self.to_meld(player, real, meld.target.places[at])
        player.hand.append(wild["card"])

    def discard(self, player, may_build):
        event = self.take("discard", player)
        require(event["card"] in player.hand, "the card is not in the hand")
        self.watcher.discard(self, player, event["card"], may_build)
        player.hand.remove(event["card"])
        self.discards.append(event["card"])
        self.discarder = player

    def score(self, player):
        penalty = sum(map(self.cost_of, player.hand))
        if self.out == player.seat and player.down_turn == player.turns:
            penalty -= self.rules["out_at_once_bonus"]
        require(self.take("score", player)["penalty"] == penalty, "the wrong score")
        return {
            "round": self.number,
            "seat": player.seat,
            "contract": player.contract,
            "position": (player.seat - self.starter) % len(self.players),
            "dealt_wilds": brute.split(self.dealt[player.seat], self.rules)[1],
            "turns": player.turns,
            "down_turn": player.down_turn,
            "buys": player.buys,
            "held_turns": player.held_turns,
            "penalty": penalty,
            "went_out": self.out == player.seat,
            "stalled": self.out is None,
            "ambush": self.ambush,
        }

    def cost_of(self, card):
        if card == "JK" and self.rules["joker_points"] is not None:
            return self.rules["joker_points"]
        return self.rules["points"]["wild" if self.is_wild(card) else card[:-1]]

    def check_every_card_is_somewhere(self):
        piles = [self.discards, *(p.hand for p in self.players), *(m.cards for m in self.melds)]
        require(sum(map(Counter, piles), self.stock) == self.all_cards, "a card is lost or doubled")

    def next_is(self, *actions):
        return bool(self.events) and self.events[0]["action"] in actions

    def take(self, action, player=None):
        require(self.next_is(action), f"expected {action}")
        event = self.events.popleft()
        require(player is None or event["seat"] == player.seat, "the wrong player moves")
        require(event["round"] == self.number, "the wrong round")
        require(action in ("stall", "score") or event["turn"] == self.turn, "the wrong turn")
        return event

    def from_stock(self, event):
        require(self.stock[event["card"]] > 0, "the card is not in the stock")
        self.stock[event["card"]] -= 1
        return event["card"]

    def from_discards(self, event):
        require(self.discards[-1:] == [event["card"]], "the card is not the top discard")
        return self.discards.pop()

    def to_meld(self, player, event, place):
        require(event["card"] in player.hand, "the card is not in the hand")
        require(brute.fits(event["card"], place, self.rules), "the card does not fit")
        player.hand.remove(event["card"])
        return event["card"]

    def meld_of(self, event):
        require(event["meld"] < len(self.melds), "no such meld")
        return self.melds[event["meld"]]

    def supply(self):
        return self.stock.total() + len(self.discards[:-1]) * self.may_reshuffle()

    def may_reshuffle(self):
        return self.reshuffles != self.rules["max_reshuffles"]

    def has_free_discard(self, player):
        is_shut_out = player.down_turn and not self.rules["free_discard_when_down"]
        return self.rules["free_discard"] and not is_shut_out

    def cards_dealt(self, player):
        return self.for_contract(player, "hand_sizes", "hand_size")

    def for_contract(self, player, listed, for_all):
        return (
            self.rules[listed][player.contract - 1] if self.rules[listed] else self.rules[for_all]
        )

    def from_seat(self, seat):
        at = seat % len(self.players)
        return self.players[at:] + self.players[:at]

    def contract_of(self, player):
        return self.rules["ladder"][player.contract - 1]

    def is_all_at_once(self, player):
        is_last = player.contract == len(self.rules["ladder"])
        return is_last and self.rules["last_round"] == "whole_hand"

    def is_wild(self, card):
        return brute.is_wild(card, self.rules)
