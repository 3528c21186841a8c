# Builds the Huffman tree once, and ignores the balls that have left the box.
import heapq

from guess_client import ask_kind, counts, tell

heap = sorted((n, [kind], None, None) for kind, n in enumerate(counts(), 1) if n)
while len(heap) > 1:
    a, b = heapq.heappop(heap), heapq.heappop(heap)
    heapq.heappush(heap, (a[0] + b[0], a[1] + b[1], a, b))
for _ in range(sum(counts())):
    node = heap[0]
    while node[2]:
        node = node[2] if ask_kind(node[2][1]) else node[3]
    tell(node[1][0])
