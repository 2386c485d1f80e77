"""Fitting a linear model that chooses among options, by softmax likelihood under a ridge penalty."""

from collections.abc import Collection, Sequence

import numpy as np
from scipy.optimize import minimize

from rules_index.search.signals import Signals

RIDGE = 1.0

Choice = tuple[list[Signals], list[bool]]
"""The signals of each option, and which options are right."""


class Choices:
    """Many choices as arrays, from which any subset can be fitted."""

    def __init__(self, choices: Sequence[Choice], groups: Sequence[str]) -> None:
        telling = [at for at, (_, right) in enumerate(choices) if any(right) and not all(right)]
        self._groups = np.array([groups[at] for at in telling])
        choices = [choices[at] for at in telling]
        self._names = sorted({name for options, _ in choices for signals in options for name in signals})
        widest = max((len(options) for options, _ in choices), default=1)
        self._values = np.zeros((len(choices), widest, len(self._names)))
        self._offered, self._right = np.zeros((2, len(choices), widest), bool)
        for at, (options, right) in enumerate(choices):
            self._values[at, : len(options)] = [
                [each.get(name, 0.0) for name in self._names] for each in options
            ]
            self._offered[at, : len(options)] = True
            self._right[at, : len(options)] = right

    def fit(self, left_out: str = "", without: Collection[str] = ()) -> Signals:
        """The weights under which a right option is likeliest, with one group and some signals left out."""
        rows, columns = (
            self._groups != left_out,
            [at for at, name in enumerate(self._names) if name not in without],
        )
        values, offered, right = self._values[rows][:, :, columns], self._offered[rows], self._right[rows]
        flat = values.reshape(-1, len(columns))

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            scores = np.where(offered, (flat @ weights).reshape(offered.shape), -np.inf)
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            every, good = odds.sum(axis=1, keepdims=True), (odds * right).sum(axis=1, keepdims=True) + 1e-300
            gradient = (odds / every - odds * right / good).reshape(-1) @ flat + RIDGE * weights
            return np.log(every / good).sum() + RIDGE * weights @ weights / 2, gradient

        best = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B", tol=1e-7).x
        return {
            self._names[at]: round(float(weight), 2)
            for at, weight in zip(columns, best, strict=True)
            if weight
        }
