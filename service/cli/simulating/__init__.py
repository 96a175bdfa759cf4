"""The parts of `oyako simulate`."""
