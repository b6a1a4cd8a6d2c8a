"""Odds for positions with too many layouts to count."""
