"""Line mode: the games on any console, a pipe or a screen reader."""
