"""How does V1, the handheld's first program, choose and learn? This is a model of it. Read model.py first."""
