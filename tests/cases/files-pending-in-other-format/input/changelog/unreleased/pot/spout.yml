message: A spout.
