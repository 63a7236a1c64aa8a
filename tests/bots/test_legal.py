"""The game loop trusts its bots, so no script and no scenario may lead one to an illegal move."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from balance._game.bots.scripts.bot import Bot, Condition, Priority
from balance._game.bots.scripts.vocabulary import FACTS, MAX_LIKING, WEIGHTS
from balance._game.job import make_job
from balance._game.kernel.labels import item_indices
from tests.bots.positions import decisions
from tests.rules.scenarios import STANDARD_SCENARIO, drawing, scenarios


def odd_bot(chance, name, items):
    def some_items():
        return tuple(chance.sample(items, chance.choice([0, 1, 3])))

    def weights():
        return {key: chance.choice([w.low, w.high, w.default, w.default]) for key, w in WEIGHTS.items()}

    def priority():
        condition = Condition(chance.choice(list(FACTS)), chance.randint(0, 3), chance.randint(3, 9))
        return Priority((condition,), some_items(), some_items(), some_items(), chance.choice([None, 1]), weights())

    likes = {item: chance.choice([-MAX_LIKING, -2, 2, MAX_LIKING]) for item in some_items()}
    priorities = tuple(priority() for _ in range(chance.choice([0, 1, 4])))
    return Bot(name, weights=weights(), likes=likes, ban=some_items(), priorities=priorities)


@drawing
@given(
    st.one_of(scenarios(), scenarios(house_rules=True), st.just(STANDARD_SCENARIO)), st.randoms(use_true_random=True)
)
def test_any_script_plays_only_legal_moves(scenario, chance):
    bots = [odd_bot(chance, str(seat), list(item_indices(scenario))) for seat in range(scenario.game.players)]
    job = replace(make_job(scenario, bots=bots), seed=chance.getrandbits(32))
    faults = [position.referee.fault(move) for position, move in decisions(job, games=3)]
    assert faults
    assert not any(faults)
