# Saves questions by telling the commonest kind once it holds nine tenths of the balls.
from guess_client import ask_kind, counts, tell

left = dict(enumerate(counts(), 1))
for _ in range(sum(left.values())):
    kinds = sorted((kind for kind in left if left[kind]), key=left.get)
    while left[kinds[-1]] < 0.9 * sum(map(left.get, kinds)) and not ask_kind(kinds[-1:]):
        kinds.pop()
    tell(kinds[-1])
    left[kinds[-1]] -= 1
