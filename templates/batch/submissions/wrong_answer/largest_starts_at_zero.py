input()
numbers = [int(word) for word in input().split()]
print(max(0, *numbers) - min(numbers))
