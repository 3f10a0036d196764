"""The three models. Each is a learner, and the classifier that it has become after each update."""
