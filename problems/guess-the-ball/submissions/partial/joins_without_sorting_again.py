# Sorts once per ball and puts each joined pair at the back, so it does not always join the lightest.
from guess_client import ask_kind, counts, tell


def find(node):
    if len(node) == 1:
        return node[0][0]
    return find(node[1] if ask_kind(node[1][0]) else node[2])


count = dict(enumerate(counts(), 1))
while queue := [([kind],) for kind in sorted(count, key=count.get) if count[kind]]:
    while len(queue) > 1:
        queue = [*queue[2:], (queue[0][0] + queue[1][0], queue[0], queue[1])]
    ball = find(queue[0])
    tell(ball)
    count[ball] -= 1
