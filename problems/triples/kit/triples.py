"""Drop the Triples: starter code in Python."""


def winner(cards: list[int]) -> int:
    """Return 1 or 2 for the player who wins, or 0 for a tie. The first player draws cards[0]."""
    # Your solution goes here.
    return 0


def main() -> None:
    while int(input()) != 0:
        print(winner([int(word) for word in input().split()]))


if __name__ == "__main__":
    main()
