"""Tables: who sits where, whose clock runs, and what happens between hands. `desk` is the way in."""
