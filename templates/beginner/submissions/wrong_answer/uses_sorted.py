numbers = sorted(int(input()) for _ in range(3))
print("lowest:", numbers[0])
print("highest:", numbers[2])
