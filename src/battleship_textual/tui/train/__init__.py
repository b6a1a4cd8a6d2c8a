"""The lessons and the drills: what there is to train, and the screen to do it on."""
