"""From a call of an op to a kernel on the tape; views and writes."""
