"""What `verify`, `replay` and `simulate` share: finding records, and telling a terminal about them."""
