"""A model of the AI in the handheld's V1 firmware."""
