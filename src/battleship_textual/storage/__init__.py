"""The save file. Read `saver` first, for what is promised, and then `database`."""
