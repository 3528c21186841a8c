input()
below: int = 0
for bit in reversed(range(10)):
    print(below + 2**bit, flush=True)
    reply = input()
    if reply == "right":
        break
    if reply == "higher":
        below += 2**bit
