# Greedy: takes only three cards that lie side by side once sorted.
def common(left):
    triples = 0
    while len(left) >= 3:
        if left[-3] + left[-2] > left[-1]:
            triples += 1
            del left[-3:]
        else:
            left.pop()
    return triples


def score(cards):
    left = [v for v in range(1, 14) for _ in range(cards.count(v) % 3)]
    return (len(cards) - len(left)) // 3, common(left)


while int(input()):
    cards = list(map(int, input().split()))
    first, second = score(cards[::2]), score(cards[1::2])
    print(1 if first > second else 2 if first < second else 0)
