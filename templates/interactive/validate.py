"""Reads an input, and exits with an error unless it keeps the statement's rules."""

import re
import sys

text: str = sys.stdin.read()
if not re.fullmatch(r"\d+ \d+\n", text):
    sys.exit("an input is one line: N and the secret")
largest, secret = map(int, text.split())
if not 1 <= secret <= largest <= 1000:
    sys.exit("the secret is from 1 to N, and N is at most 1,000")
