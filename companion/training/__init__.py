"""Builds the data set, trains, exports and evaluates the models. Needs the `train` extra."""
