"""Count the turns and decisions in every length of each game, for the games' `course`."""

from itertools import product

from games import catalogue
from games.options import Choice
from tests.support.courses import count

MATCHES = 1000


def main() -> None:
    for game in catalogue().values():
        choices = {o.name: o.choices for o in game.options if isinstance(o, Choice)}
        for values in product(*choices.values()):
            options = dict(zip(choices, values, strict=True))
            counted = count(game, MATCHES, **options)
            each = ", ".join(f"{n:.2f} {phase}" for phase, n in counted.decisions.items())
            turns = f"{counted.turns:.1f} ± {counted.spread:.1f} turns"
            print(f"{game.name} {options}: {turns}, each with {each}", flush=True)


if __name__ == "__main__":
    main()
