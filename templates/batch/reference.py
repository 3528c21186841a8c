"""The reference solution. What it prints is the answer to each generated case."""

input()
numbers: list[int] = [int(word) for word in input().split()]
print(max(numbers) - min(numbers))
