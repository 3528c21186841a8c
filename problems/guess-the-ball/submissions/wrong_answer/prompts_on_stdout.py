# Speaks the protocol itself, and prints a prompt into the dialogue.
kinds = int(input("Number of kinds: "))
for _ in range(sum(int(input()) for _ in range(kinds))):
    kind = 1
    while input(f"? 1 {kind}\n") == "0":
        kind += 1
    print("!", kind)
