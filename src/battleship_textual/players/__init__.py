"""Simulated players, and whole games played by them."""
