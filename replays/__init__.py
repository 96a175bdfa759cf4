"""Records of finished hands: their format, verification and replay."""
