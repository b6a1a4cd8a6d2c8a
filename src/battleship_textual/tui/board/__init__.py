"""The grid of cell buttons, and all its art."""
