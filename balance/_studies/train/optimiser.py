"""CMA-ES whose draws do not depend on the processor."""

import numpy as np
from cmaes import CMA

from balance._metrics.intervals import Array


class SteadyCMA(CMA):  # type: ignore[misc]
    """cmaes draws along the covariance's eigenvectors. Where eigenvalues are equal, as most are in the first
    generations, each build of BLAS picks other vectors. The symmetric root gives the same distribution, and is unique.
    """

    def _sample_solution(self) -> Array:
        axes, lengths = self._eigen_decomposition()
        point: Array = self.mean + self._sigma * (axes * lengths) @ (axes.T @ self._rng.randn(self.dim))
        return point


def optimiser(dimensions: int, reach: float, population: int, seed: int) -> SteadyCMA:
    """It minimises, from the origin, with first steps of 1 and within `reach` on every axis."""
    box = np.tile([-reach, reach], (dimensions, 1))
    return SteadyCMA(np.zeros(dimensions), 1.0, box, seed=seed, population_size=population)
