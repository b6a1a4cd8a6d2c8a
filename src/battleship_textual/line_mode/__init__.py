"""Line mode: the games on a plain console, a pipe or a screen reader."""
