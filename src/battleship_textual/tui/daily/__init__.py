"""The Daily page: the boards and the puzzle of each day."""
