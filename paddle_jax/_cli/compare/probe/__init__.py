"""What runs inside the script's process, on both sides.

Under real Paddle this folder is loaded alone, by an interpreter that may be as old as 3.9. So, but for
`follower.py`, it imports only NumPy and the standard library, and is handed whichever `paddle` is there.
"""
