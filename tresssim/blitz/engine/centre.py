"""The centre piles as they are, and as each player has so far noticed them."""

from tresssim.blitz.engine.piles import value_of
from tresssim.blitz.engine.state import MAX_CENTRE_PILES, NEVER, NO_PILE, GameState, Player
from tresssim.blitz.model.cards import COLOUR_STEP, COLOURS, NO_CARD
from tresssim.jit import helper
from tresssim.jit.intrinsics import lowest_bit

_CARD_CODES = COLOUR_STEP * len(COLOURS)
_ONES = sum(1 << card for card in range(1, _CARD_CODES, COLOUR_STEP))


@helper
def clear_view(player: Player) -> None:
    player.plays_seen = 0
    player.playable = _ONES
    for pile in range(MAX_CENTRE_PILES):
        player.seen_tops[pile] = NO_CARD
    for card in range(_CARD_CODES):
        player.places_for[card] = 0


@helper
def see(player: Player, pile: int, card: int) -> bool:
    """Show the player that this card has been laid on a pile. True if that is news."""
    if card <= player.seen_tops[pile]:
        return False
    if player.seen_tops[pile] != NO_CARD:
        taken = player.seen_tops[pile] + 1
        player.places_for[taken] &= ~(1 << pile)
        if player.places_for[taken] == 0:
            player.playable &= ~(1 << taken)
    player.places_for[card + 1] |= 1 << pile
    player.playable |= 1 << (card + 1)
    player.seen_tops[pile] = card
    return True


@helper
def next_notice(table: GameState, player: Player) -> int:
    """When the player will notice the oldest play that it has not yet seen."""
    if player.plays_seen == table.play_count:
        return NEVER
    return table.plays[player.plays_seen].time + player.notice_ms


@helper
def look(table: GameState, player: Player) -> bool:
    """Notice every play that is old enough. True if any was news."""
    news = False
    while next_notice(table, player) <= table.now:
        play = table.plays[player.plays_seen]
        news |= see(player, play.pile, play.card)
        player.plays_seen += 1
    return news


@helper
def seems_playable(player: Player, card: int) -> bool:
    return player.playable >> card & 1 != 0


@helper
def place_for(player: Player, card: int) -> int:
    """The oldest pile that seems to take a playable card; NO_PILE for a 1, which starts one."""
    return NO_PILE if value_of(card) == 1 else lowest_bit(player.places_for[card])


@helper
def lay(table: GameState, pile: int, card: int) -> int:
    """Lay a card that fits, and return its pile."""
    if pile == NO_PILE:
        pile = table.centre_piles
        table.centre_piles += 1
    table.centre_tops[pile] = card
    play = table.plays[table.play_count]
    play.time, play.pile, play.card = table.now, pile, card
    table.play_count += 1
    return pile
