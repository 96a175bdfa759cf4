"""The pictures of a mahjong hand and of a match."""
