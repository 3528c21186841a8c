lowest = highest = int(input("Enter number 1: "))
for count in (2, 3):
    number = int(input(f"Enter number {count}: "))
    if number < lowest:
        lowest = number
    elif number > highest:
        highest = number
print("lowest:", lowest)
print("highest:", highest)
