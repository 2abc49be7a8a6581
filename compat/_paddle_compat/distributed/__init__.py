"""The names that Paddle keeps in private modules below `paddle.distributed`."""
