"""The parts of `oyako watch`."""
