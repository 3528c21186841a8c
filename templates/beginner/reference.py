numbers = [int(input()) for _ in range(3)]
print("lowest:", min(numbers))
print("highest:", max(numbers))
