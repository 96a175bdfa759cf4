"""What finished hands add up to: each room's journal, and each person's history across rooms.

A journal is written by the room's own commits. A person's indexes are fed by a job a moment later, and can be
rebuilt from the rooms.
"""
