"""Every speed figure in the docs. Run `make benchmark`, or `python -m benchmarks solver` for one part."""
