"""The guided first mahjong hand: a script, played by the engine from a stacked wall."""
