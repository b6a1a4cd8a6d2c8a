"""Odds by counting every layout."""
