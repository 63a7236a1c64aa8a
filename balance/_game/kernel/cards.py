"""Gold and influence moving between the bank and the hands. Every move is counted under its flow."""

from balance._game.kernel.chance import below
from balance._game.kernel.counts import Counts
from balance._game.kernel.state import CARD_STREAM, State
from balance._limits import INFLUENCE_COLOURS
from balance._native.compiler import compiled, inlined, seldom


@inlined
def influence_held(state: State, player: int) -> int:
    hand = state.influence[player]
    return hand[0] + hand[1] + hand[2]


@inlined
def longest_colour(state: State, player: int) -> int:
    """The most cards that the player holds of one colour."""
    hand = state.influence[player]
    return max(hand[0], hand[1], hand[2])


@inlined
def sets_held(state: State, player: int) -> int:
    hand = state.influence[player]
    return min(hand[0], hand[1], hand[2])


@inlined
def deck_size(state: State) -> int:
    return state.deck[0] + state.deck[1] + state.deck[2]


@inlined
def influence_in_bank(state: State) -> int:
    return deck_size(state) + state.discards[0] + state.discards[1] + state.discards[2]


@inlined
def pay_gold(state: State, counts: Counts, player: int, amount: int, flow: int) -> None:
    state.gold[player] -= amount
    state.bank += amount
    counts.gold_out[flow] += amount


@inlined
def receive_gold(state: State, counts: Counts, player: int, amount: int, flow: int) -> None:
    """A short bank pays what it has (P4)."""
    paid = min(amount, state.bank)
    state.gold[player] += paid
    state.bank -= paid
    counts.gold_in[flow] += paid


@inlined
def spend_influence(state: State, counts: Counts, player: int, colour: int, cards: int, flow: int) -> None:
    state.influence[player, colour] -= cards
    state.discards[colour] += cards
    counts.influence_out[flow] += cards


@inlined
def spend_sets(state: State, counts: Counts, player: int, sets: int, flow: int) -> None:
    for colour in range(INFLUENCE_COLOURS):
        spend_influence(state, counts, player, colour, sets, flow)


@seldom
def shuffle_discards_in(state: State) -> None:
    for colour in range(INFLUENCE_COLOURS):
        state.deck[colour] += state.discards[colour]
        state.discards[colour] = 0


@inlined
def random_deck_colour(state: State, stream: int) -> int:
    card = below(state, stream, deck_size(state))
    return int(card >= state.deck[0]) + int(card >= state.deck[0] + state.deck[1])


@inlined
def draw_card(state: State, counts: Counts, player: int, flow: int) -> None:
    """The bank must hold one."""
    if deck_size(state) == 0:  # R4
        shuffle_discards_in(state)
        counts.events.reshuffle += 1
    colour = random_deck_colour(state, CARD_STREAM)
    state.deck[colour] -= 1
    state.influence[player, colour] += 1
    counts.influence_in[flow] += 1


@compiled
def draw_influence(state: State, counts: Counts, player: int, cards: int, flow: int) -> None:
    """A short bank pays what it has."""
    for _ in range(min(cards, influence_in_bank(state))):
        draw_card(state, counts, player, flow)
