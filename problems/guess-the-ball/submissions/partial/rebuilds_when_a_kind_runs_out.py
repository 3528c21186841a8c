# Builds a new Huffman tree only when a kind runs out, not after every ball.
from guess_client import ask_kind, counts, tell

left = {kind: n for kind, n in enumerate(counts(), 1) if n}
while left:
    forest = [(n, [kind], ()) for kind, n in left.items()]
    while len(forest) > 1:
        a, b, *forest = sorted(forest)
        forest.append((a[0] + b[0], a[1] + b[1], (a, b)))
    while all(left.values()):
        _, kinds, children = forest[0]
        while children:
            _, kinds, children = children[0 if ask_kind(children[0][1]) else 1]
        tell(kinds[0])
        left[kinds[0]] -= 1
    del left[kinds[0]]
