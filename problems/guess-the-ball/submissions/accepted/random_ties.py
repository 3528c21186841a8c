"""Speaks the protocol itself, and builds a new tree with random ties for every question."""

import heapq
import random


def best_question(possible: list[int], count: list[int]) -> list[int]:
    heap = [(count[kind], random.random(), [kind]) for kind in possible]
    heapq.heapify(heap)
    while len(heap) > 2:
        a, b = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, (a[0] + b[0], random.random(), a[2] + b[2]))
    return heap[0][2]


def main() -> None:
    random.seed(2002)
    count = [0] + [int(input()) for _ in range(int(input()))]
    while possible := [kind for kind, left in enumerate(count) if left]:
        while len(possible) > 1:
            question = best_question(possible, count)
            print("?", len(question), " ".join(map(str, question)), flush=True)
            possible = (
                question if input() == "1" else sorted(set(possible) - set(question))
            )
        print("!", possible[0])
        count[possible[0]] -= 1


main()
