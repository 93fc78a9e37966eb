"""Benchmarks against real servers on loopback. `scripts/bench --help` lists them."""
