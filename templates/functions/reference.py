def top_k(numbers: list[int], k: int) -> list[int]:
    return sorted(numbers, reverse=True)[:k]


def mean(numbers: list[int]) -> float:
    return sum(numbers) / len(numbers)
