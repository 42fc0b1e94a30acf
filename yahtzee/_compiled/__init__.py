"""How does a loop become machine code? No other folder imports numba. Read decorators.py first."""
