"""The coach: odds, strategies and reviews. It is given a View, and never sees a layout."""
