"""Tables: who sits where, whose clock runs, and what happens between hands. `table_store` is the way in."""
