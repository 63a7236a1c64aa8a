"""Compiles one half of what the tests need. `make test` runs both halves side by side, before pytest's two workers
would each compile the whole.
"""

import sys

import tests.conftest  # noqa: F401  (it turns the bounds checks on)

if __name__ == "__main__":
    from balance._game.bots import search
    from balance._game.bots.expert import playing
    from balance._game.kernel.referee import _referee
    from balance._game.play.asking import decide_once
    from balance._game.play.chunk import play_chunk, play_plain_chunk
    from balance._game.play.sharing import play_plain_shared_deals, play_shared_deals

    halves = {
        "game": (play_chunk, play_plain_chunk, play_shared_deals, play_plain_shared_deals, decide_once, search.decide),
        "expert": (playing.decide, _referee),
    }
    for entry in halves[sys.argv[1]]:
        entry.prepare()
