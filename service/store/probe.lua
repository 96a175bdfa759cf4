#!lua
-- Does nothing, at no cost to the disk. The line above makes a full or read-only Redis refuse it.
return 1
