"""Watch a perceptron learn, with exact numbers."""
