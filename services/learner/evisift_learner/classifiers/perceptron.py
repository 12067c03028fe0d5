"""scikit-learn's MLPClassifier with the paper's settings: the same steps and random draws, in a fraction of the time.

Means of word vectors all point much the same way, so a fit on them takes thousands of steps. At each, scikit-learn
checks its inputs again, and makes new arrays for Adam in float64. Here Adam works in place, on one float32 array.
"""

import math
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import special
from threadpoolctl import threadpool_limits

from evisift_learner.featurising.rows import Floats

HIDDEN_LAYERS, BATCH_SIZE = (100, 100, 100), 32
# The rest are scikit-learn's defaults.
_L2_PENALTY = 1e-4
_MOST_EPOCHS, _PATIENCE_EPOCHS, _LEAST_GAIN = 200, 10, 1e-4
_LEARNING_RATE, _MEAN_DECAY, _SQUARE_DECAY, _EPSILON = 1e-3, 0.9, 0.999, 1e-8
_LEAST_PROBABILITY = float(np.finfo(np.float32).eps)
_NEGLIGIBLE, _STEPS_PER_FLUSH = 1e-15, 32


class MultilayerPerceptron:
    def __init__(self, seed: int) -> None:
        self._random = np.random.RandomState(seed)

    def fit(self, matrix: Any, relevant: NDArray[np.bool_]) -> Self:
        """`matrix` is dense or sparse, in float32."""
        self._initialise(list(pairwise([matrix.shape[1], *HIDDEN_LAYERS, 1])))
        # On products this small, BLAS's threads mostly wait for each other, and far longer on a busy machine.
        with threadpool_limits(1):
            self._train(matrix, relevant)
        return self

    def decision_function(self, matrix: Any) -> Floats:
        """Log odds, because the probabilities of all the likeliest records would round to 1, and tie."""
        log_odds: Floats = self._activations(matrix)[-1][:, 0]
        return log_odds

    def _train(self, matrix: Any, relevant: NDArray[np.bool_]) -> None:
        adam, order = _Adam(self._parameters), np.arange(len(relevant))
        best_loss, epochs_without_gain = math.inf, 0
        for _ in range(_MOST_EPOCHS):
            self._random.shuffle(order)
            loss = 0.0
            for start in range(0, len(order), BATCH_SIZE):
                batch = order[start : start + BATCH_SIZE]
                loss += self._backpropagate(matrix[batch], relevant[batch, None]) / len(order)
                adam.step(self._gradient)
            epochs_without_gain = epochs_without_gain + 1 if loss > best_loss - _LEAST_GAIN else 0
            best_loss = min(best_loss, loss)
            if epochs_without_gain > _PATIENCE_EPOCHS:
                break

    def _initialise(self, shapes: list[tuple[int, int]]) -> None:
        """Glorot's way. A layer is a view of all the parameters: a row for each input, and then its biases."""
        bounds = [math.sqrt(6 / sum(shape)) for shape in shapes]
        drawn = [
            self._random.uniform(-at, at, (ins + 1) * outs) for at, (ins, outs) in zip(bounds, shapes, strict=True)
        ]
        self._parameters = np.concatenate(drawn, dtype=np.float32)
        self._gradient = np.empty_like(self._parameters)
        starts = np.cumsum([len(layer) for layer in drawn])[:-1]
        self._layers, self._layer_gradients = (
            [part.reshape(-1, outs) for part, (_, outs) in zip(np.split(whole, starts), shapes, strict=True)]
            for whole in (self._parameters, self._gradient)
        )

    def _activations(self, matrix: Any) -> list[Any]:
        activations = [matrix]
        for layer in self._layers:
            output = activations[-1] @ layer[:-1] + layer[-1]
            activations.append(output if layer is self._layers[-1] else np.maximum(output, 0, out=output))
        return activations

    def _backpropagate(self, matrix: Any, relevant: NDArray[np.bool_]) -> float:
        """Fills in the gradient of the batch's mean loss, and returns its summed loss."""
        *inputs, log_odds = self._activations(matrix)
        probabilities = special.expit(log_odds)
        of_the_label = np.where(relevant, probabilities, 1 - probabilities)
        loss = -float(np.log(np.maximum(of_the_label, _LEAST_PROBABILITY)).sum())
        errors = (probabilities - relevant) / len(relevant)
        for at in reversed(range(len(inputs))):
            weights, gradient = self._layers[at][:-1], self._layer_gradients[at]
            loss += _L2_PENALTY / 2 * float(np.vdot(weights, weights))
            np.multiply(weights, _L2_PENALTY / len(relevant), out=gradient[:-1])
            gradient[:-1] += inputs[at].T @ errors
            errors.sum(axis=0, out=gradient[-1])
            if at:
                errors = errors @ weights.T * (inputs[at] > 0)
        return loss


class _Adam:
    """Kingma and Ba (2014). It keeps decayed sums, and the factors that make them means go into the step size."""

    def __init__(self, parameters: Floats) -> None:
        self._parameters = parameters
        self._sums, self._squares = np.zeros_like(parameters), np.zeros_like(parameters)
        self._steps = 0

    def step(self, gradient: Floats) -> None:
        """Overwrites the gradient."""
        self._steps += 1
        self._sums *= _MEAN_DECAY
        self._sums += gradient
        self._squares *= _SQUARE_DECAY
        self._squares += np.square(gradient, out=gradient)
        scale = math.sqrt(1 - _SQUARE_DECAY)
        rate = _LEARNING_RATE * math.sqrt(1 - _SQUARE_DECAY**self._steps) / (1 - _MEAN_DECAY**self._steps)
        change = np.sqrt(self._squares, out=gradient)
        change += _EPSILON / scale
        np.divide(self._sums, change, out=change)
        change *= rate * (1 - _MEAN_DECAY) / scale
        self._parameters -= change
        if self._steps % _STEPS_PER_FLUSH == 0:
            # A dead unit's numbers would decay into denormals, on which many processors are far slower.
            for numbers in (self._parameters, self._sums):
                numbers *= np.abs(numbers) > _NEGLIGIBLE
