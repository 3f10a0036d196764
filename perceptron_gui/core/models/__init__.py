"""The classifiers, and the learners other than the perceptron itself. `choice.py` lists them."""
