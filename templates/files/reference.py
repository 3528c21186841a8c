import sys
from pathlib import Path

if len(sys.argv) != 3:
    print("usage: number SOURCE TARGET", file=sys.stderr)
    sys.exit(2)
source, target = Path(sys.argv[1]), Path(sys.argv[2])
if not source.exists():
    print(f"there is no file {source}", file=sys.stderr)
    sys.exit(3)
lines = source.read_text().splitlines()
with target.open("w") as out:
    for number, line in enumerate(lines, start=1):
        print(number, line, file=out)
print(len(lines), "lines")
