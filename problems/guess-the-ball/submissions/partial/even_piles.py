# Deals the kinds onto two piles of nearly equal weight, as if a fifty-fifty question were best.
from guess_client import ask_kind, counts, tell

count = [0, *counts()]
for _ in range(sum(count)):
    kinds = sorted((k for k, n in enumerate(count) if n), key=lambda k: -count[k])
    while len(kinds) > 1:
        piles, weights = ([], []), [0, 0]
        for kind in kinds:
            lighter = weights[1] < weights[0]
            piles[lighter].append(kind)
            weights[lighter] += count[kind]
        kinds = piles[0] if ask_kind(piles[0]) else piles[1]
    tell(kinds[0])
    count[kinds[0]] -= 1
