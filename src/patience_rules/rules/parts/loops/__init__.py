"""The inner loops of some parts. They stand apart so that the compiled wheel can compile them."""
