"""A game on paper, in which a friend holds the ships."""
