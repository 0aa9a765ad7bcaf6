"""Runs a one-layer LSTM that torch trained, in numpy."""

from collections.abc import Mapping

import numpy as np

from nlp.weights import Floats, sigmoid


def run_lstm(arrays: Mapping[str, Floats], name: str, inputs: Floats) -> Floats:
    """The states of the `torch.nn.LSTM` saved as `name`, for inputs of (batch, time, width).

    A bidirectional one gives both directions side by side, as torch does.
    """
    forward = _direction(arrays, f"{name}.{{}}_l0", inputs)
    if f"{name}.weight_ih_l0_reverse" not in arrays:
        return forward
    backward = _direction(arrays, f"{name}.{{}}_l0_reverse", inputs[:, ::-1])
    return np.concatenate([forward, backward[:, ::-1]], axis=2)


def lstm_step(gates: Floats, cell: Floats) -> tuple[Floats, Floats]:
    """The next state and cell, from the summed gate inputs in torch's order."""
    size = cell.shape[-1]
    opened = sigmoid(gates)
    candidate = np.tanh(gates[..., 2 * size : 3 * size])
    cell = opened[..., size : 2 * size] * cell + opened[..., :size] * candidate
    return opened[..., 3 * size :] * np.tanh(cell), cell


def _direction(arrays: Mapping[str, Floats], key: str, inputs: Floats) -> Floats:
    batch, steps, width = inputs.shape
    recurrent = arrays[key.format("weight_hh")].T
    gates = inputs.reshape(-1, width) @ arrays[key.format("weight_ih")].T
    gates += arrays[key.format("bias_ih")] + arrays[key.format("bias_hh")]
    gates = gates.reshape(batch, steps, -1)
    states = np.empty((batch, steps, len(recurrent)), np.float32)
    state = cell = np.zeros((batch, len(recurrent)), np.float32)
    for step in range(steps):
        state, cell = lstm_step(gates[:, step] + state @ recurrent, cell)
        states[:, step] = state
    return states
