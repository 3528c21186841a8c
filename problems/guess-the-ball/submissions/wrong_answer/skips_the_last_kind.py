# Stops when one kind is left, because there is nothing more to ask.
from guess_client import ask_kind, counts, tell

box = [kind for kind, n in enumerate(counts(), 1) for _ in range(n)]
while len(set(box)) > 1:
    ball = next(kind for kind in sorted(set(box)) if ask_kind([kind]))
    tell(ball)
    box.remove(ball)
