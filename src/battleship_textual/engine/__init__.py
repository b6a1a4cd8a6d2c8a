"""The games themselves: no input, no output, no interface."""
