"""Time scratchstats beside scipy, statsmodels and R: python -m tests.benchmarks --help"""
