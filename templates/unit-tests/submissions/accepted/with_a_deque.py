from collections import deque


class Stack:
    def __init__(self) -> None:
        self.items: deque[int] = deque()

    def push(self, item: int) -> None:
        self.items.appendleft(item)

    def pop(self) -> int:
        return self.items.popleft()

    def size(self) -> int:
        return len(self.items)
