message: A whistle.
