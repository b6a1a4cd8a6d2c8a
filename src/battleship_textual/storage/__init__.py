"""What is kept on disk: games, their statistics and settings."""
