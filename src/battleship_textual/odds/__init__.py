"""Where ships can be, worked out from a View alone."""
