# Builds each tree on whole percentages, so that rare kinds all look alike.
import heapq

from guess_client import ask_kind, counts, tell

count = dict(enumerate(counts(), 1))
for left in range(sum(count.values()), 0, -1):
    heap = sorted((100 * n // left, [kind], None, None) for kind, n in count.items() if n)
    while len(heap) > 1:
        a, b = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, (a[0] + b[0], a[1] + b[1], a, b))
    node = heap[0]
    while node[2]:
        node = node[2] if ask_kind(node[2][1]) else node[3]
    tell(node[1][0])
    count[node[1][0]] -= 1
