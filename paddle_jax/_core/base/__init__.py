"""What everything else stands on: errors, switches, and the care of the process."""
