# Always takes two nodes off the heap, so it crashes once a single kind is left.
from heapq import heappop, heappush

from guess_client import ask_kind, counts, tell

count = counts()
while any(count):
    heap = sorted((n, [index + 1]) for index, n in enumerate(count) if n)
    while True:
        first, second = heappop(heap), heappop(heap)
        if not heap:
            break
        heappush(heap, (first[0] + second[0], first[1] + second[1], first, second))
    node = first if ask_kind(first[1]) else second
    while len(node) > 2:
        node = node[2] if ask_kind(node[2][1]) else node[3]
    tell(node[1][0])
    count[node[1][0] - 1] -= 1
