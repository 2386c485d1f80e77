"""A page of an original, drawn as a picture with a passage highlighted."""
