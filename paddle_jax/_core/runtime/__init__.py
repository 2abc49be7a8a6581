"""The tape, and the choice of how and when its graphs run."""
