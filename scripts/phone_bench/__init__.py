"""The measurements of scripts/bench_phone.py."""
