"""Tries your program on the practice tests: python3 check.py FILE..."""

import sys

from grader_practice.main import main

if __name__ == "__main__":
    sys.exit(main())
