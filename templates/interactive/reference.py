"""The reference solution: each guess halves what is left."""

low: int = 1
high: int = int(input())
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "right":
        break
    if reply == "higher":
        low = guess + 1
    else:
        high = guess - 1
