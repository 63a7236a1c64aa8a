import numpy as np

from balance._studies.train.optimiser import optimiser


def last_draws(generations):
    search = optimiser(30, 3.0, 8, seed=1)
    for _ in range(generations):
        draws = [search.ask() for _ in range(8)]
        search.tell([(draw, np.sum((draw - 1) ** 2)) for draw in draws])
    return np.array(draws)


def test_the_draws_do_not_depend_on_which_eigenvectors_the_processor_gives(monkeypatch):
    usual, eigh = last_draws(8), np.linalg.eigh

    def mirrored(matrix):
        values, vectors = eigh(matrix[::-1, ::-1])
        return values, -vectors[::-1]

    monkeypatch.setattr(np.linalg, "eigh", mirrored)
    assert np.allclose(last_draws(8), usual, rtol=0, atol=1e-9)


def test_it_finds_a_minimum():
    assert np.abs(last_draws(200) - 1).max() < 0.1
