"""What both front ends drive: choosing a game, playing it, and saving it."""
