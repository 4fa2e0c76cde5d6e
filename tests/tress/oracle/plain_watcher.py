"""Holds the `plain` bot to its description, decision by decision."""

from tests.tress.oracle import brute_force as brute
from tests.tress.oracle.round_referee import Watcher, require


class PlainWatcher(Watcher):
    def free_discard(self, game, player, taken):
        if player.bot == "plain" and not player.down_turn and _aims_at_contract(game, player):
            require(taken == _is_useful(game, player), "plain takes what lowers its distance")

    def buying(self, game, eligible, buyer):
        keen = keen_buyers(game, eligible)
        require(buyer or not keen, "plain buys what lowers its distance")
        if buyer and buyer.bot == "plain" and not buyer.down_turn:
            require(buyer in keen, "plain buys nothing else")
        if keen and game.rules["buy_priority"] == "turn_order":
            require(eligible.index(buyer) <= eligible.index(keen[0]), "buyers go in turn order")

    def lay_down(self, game, player, could, did):
        require(player.bot != "plain" or did == could, "plain lays down as soon as it can")

    def discard(self, game, player, card, may_build):
        if player.bot != "plain":
            return
        if may_build:
            require(not _can_build(game, player), "plain builds and swaps whatever it can")
        elif not player.down_turn and _aims_at_contract(game, player):
            require(_may_discard(game, player, card), "plain discards a spare card")


def keen_buyers(game, eligible):
    plain = [each for each in eligible if each.bot == "plain" and not game.is_all_at_once(each)]
    return [player for player in plain if not player.down_turn and _is_useful(game, player)]


def _aims_at_contract(game, player):
    """Otherwise it measures its distance to going out, which has no brute force here."""
    size = sum(size for _, size in brute.melds_of(game.contract_of(player)))
    return (
        not game.is_all_at_once(player)
        or size >= game.cards_dealt(player) + 1 - game.rules["last_discard"]
    )


def _distance(game, player, hand):
    return brute.distance(hand, game.contract_of(player), game.rules)


def _is_useful(game, player):
    with_it = [*player.hand, game.discards[-1]]
    return _distance(game, player, with_it) < _distance(game, player, player.hand)


def _may_discard(game, player, card):
    now = _distance(game, player, player.hand)

    def is_spare(held):
        if game.is_wild(held):
            return False
        return _distance(game, player, brute.without(player.hand, held)) == now

    if is_spare(card):
        return True
    if any(map(is_spare, player.hand)):
        return False
    return game.is_wild(card) or not any(map(game.is_wild, player.hand))


def _can_build(game, player):
    return any(_takes(game, meld, card) for meld in game.melds for card in set(player.hand))


def _takes(game, meld, card):
    rules, target = game.rules, meld.target
    if target.rank:
        return brute.takes_cards(target, rules) and brute.fits(card, target.rank, rules)
    for grown, place in brute.growths(target, rules["ace"]):
        cards = [card, *meld.cards] if grown.low < target.low else [*meld.cards, card]
        if brute.fits(card, place, rules) and brute.keeps_wilds_apart(grown, cards, rules):
            return True
    in_run = zip(meld.cards, target.places, strict=True)
    swaps = {place for held, place in in_run if game.is_wild(held)}
    return rules["swap_wilds"] and card in swaps and not game.is_wild(card)
