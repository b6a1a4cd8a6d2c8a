"""A game against a hidden fleet: choosing it, playing it, and its result."""
