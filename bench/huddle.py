"""The worst case: everyone runs about on one spot, so that no snapshot can hold them all."""

import argparse

from measuring.crowds import crowd_figures, run_crowd, side_for
from measuring.report import Target, report

SPOT_M = 20  # its diagonal is under 30 m, so each is near all the others
TARGETS = {
    "ticks_per_s": Target(at_least=29.9),
    "tick_p99_ms": Target(at_most=33),
    "near_age_ticks": Target(at_most=1),
}


def main() -> None:
    """The baseline is the same bots, spread out."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=20)
    options = parser.parse_args()
    run = run_crowd(options.count, SPOT_M, options.seconds)
    spread = crowd_figures(run_crowd(options.count, side_for(options.count, 50), options.seconds))
    figures = crowd_figures(run)
    figures["near_age_ticks"] = run.summary["near_age_ticks"]
    figures["spread_tick_mean_ms"] = spread["tick_mean_ms"]
    figures["spread_server_cores"] = spread["server_cores"]
    report("huddle", figures, TARGETS)


if __name__ == "__main__":
    main()
