"""What spans rooms: the rooms that a person plays in, the hands that they have finished, and their figures.

These are indexes, fed by a job a moment after the commit, and can be rebuilt from the rooms.
"""
