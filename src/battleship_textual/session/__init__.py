"""What both front ends drive. Each kind of play has a folder, and what they share is here."""
