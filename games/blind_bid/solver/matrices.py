"""Zero-sum matrix games, many thousands at once, by the simplex method.

A stack of games has the shape (rows, columns, games), and the row player wants the high payoffs.
With payoffs moved into 1..2, the column player's problem is to maximise sum(y) under
payoffs @ y <= 1, and the game's value is 1 / sum(y).
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

TOLERANCE = 1e-9
NUDGE = 1e-12


def values(games: Floats) -> Floats:
    """The value of each game in a stack with payoffs from 0 to 1."""
    found: Floats = games.min(axis=1).max(axis=0)
    # Most have a saddle point, and need no more than that.
    unsolved = np.flatnonzero(games.max(axis=0).min(axis=0) - found > TOLERANCE)
    tableaus = _tableaus(games.take(unsolved, axis=2))
    while unsolved.size:
        _pivot(tableaus)
        is_done = _is_optimal(tableaus)
        if is_done.any():
            found[unsolved[is_done]] = 1 / tableaus[-1, -1, is_done] - 1
            unsolved, tableaus = unsolved[~is_done], tableaus.compress(~is_done, axis=2)
    return found


def strategy(game: Floats) -> Floats:
    """How often the row player of one game should choose each row."""
    rows, columns = game.shape
    tableau = _tableaus((game[..., None] - game.min()) / (np.ptp(game) or 1))
    # Each row's slack starts in the basis. Where it ends outside, its price is that row's weight.
    basic, outside = np.arange(rows), np.arange(rows, rows + columns)
    while not _is_optimal(tableau)[0]:
        (row,), (column,) = _pivot(tableau)
        basic[row], outside[column] = outside[column], basic[row]
    prices = np.zeros(rows + columns)
    prices[outside] = tableau[-1, :-1, 0].clip(min=0)
    return prices[:rows] / float(prices[:rows].sum())


def _tableaus(games: Floats) -> Floats:
    rows, columns, count = games.shape
    tableaus = np.zeros((rows + 1, columns + 1, count))
    tableaus[:-1, :-1] = games + 1
    tableaus[-1, :-1] = -1
    # Equal payoffs are common, and with equal bounds too the pivots could cycle forever.
    tableaus[:-1, -1] = 1 + NUDGE * np.sqrt(np.arange(rows))[:, None]
    return tableaus


def _is_optimal(tableaus: Floats) -> NDArray[np.bool_]:
    steepest: Floats = tableaus[-1, :-1].min(axis=0)
    return steepest > -TOLERANCE


def _pivot(tableaus: Floats) -> tuple[Ints, Ints]:
    """Take one step in every tableau, in place. Gives each one's pivot row and column."""
    each = np.arange(tableaus.shape[2])
    column = tableaus[-1, :-1].argmin(axis=0)
    entering = tableaus[:, column, each]
    room = (tableaus[:-1, -1].clip(min=0) + NUDGE) / entering[:-1].clip(min=TOLERANCE)
    row = np.where(entering[:-1] > TOLERANCE, room, np.inf).argmin(axis=0)

    tableaus[:, column, each] = 0
    tableaus[row, column, each] = 1
    leaving = tableaus[row, :, each] / entering[row, each, None]
    tableaus -= np.ascontiguousarray(entering)[:, None] * np.ascontiguousarray(leaving.T)
    tableaus[row, :, each] = leaving
    return row, column
