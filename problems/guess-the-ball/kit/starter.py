"""Asks about one kind at a time. It is always right, but asks far too much: improve it."""

from guess_client import ask_kind, counts, tell


def main() -> None:
    # count[k] balls of kind k are in the box.
    count = dict(enumerate(counts(), start=1))
    for _ in range(sum(count.values())):
        for kind, left in count.items():
            if left > 0 and ask_kind([kind]):
                tell(kind)
                count[kind] -= 1
                break


if __name__ == "__main__":
    main()
