"""The handlers of the commands that every game shares."""
