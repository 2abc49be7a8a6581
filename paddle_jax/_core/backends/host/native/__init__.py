"""Machine code for the interpreter's heaviest loops.

XLA takes seconds for a step, and again for each size. These take milliseconds, and serve every size.
"""
