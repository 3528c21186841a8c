def top_k(numbers, k):
    return sorted(set(numbers), reverse=True)[:k]


def mean(numbers):
    return sum(numbers) / len(numbers)
