"""A folder for each game. `service/wiring.py` lists them."""
