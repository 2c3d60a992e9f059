"""The parts of `check`: read each answer, give it a verdict, and report."""
