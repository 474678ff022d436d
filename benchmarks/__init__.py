"""Side-by-side timings. Run `make bench`, or `python -m benchmarks SECTION ...`."""
