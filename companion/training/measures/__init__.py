"""Each figure of the model card, measured."""
