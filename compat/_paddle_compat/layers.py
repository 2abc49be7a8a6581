"""Private names of `paddle.nn.layer.*`."""
