import unittest

from stack import Stack


class StackTest(unittest.TestCase):
    def test_counts_its_items(self) -> None:
        stack = Stack()
        stack.push(7)
        stack.push(7)
        self.assertEqual(stack.size(), 2, "the size after two pushes")

    def test_pops_the_newest(self) -> None:
        stack = Stack()
        stack.push(1)
        stack.push(2)
        self.assertEqual(stack.pop(), 2, "the item that was pushed last")

    def test_pop_when_empty(self) -> None:
        with self.assertRaises(IndexError):
            Stack().pop()
