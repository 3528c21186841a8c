"""The code and the tests behind check.py. The grader ignores this folder."""
