"""Going over a finished game with the coach, and keeping its grade."""
