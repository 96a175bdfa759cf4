"""One line for each figure."""

from statistics import median, quantiles


def line(what, ours, beside=""):
    print(f"  {what:58} {ours:>14}   {beside}".rstrip(), flush=True)


def rates(what, ours, peer, theirs):
    """Each of ours was measured next to one of theirs, so the ratio is the median of those pairs'."""
    ratio = median(mine / other for mine, other in zip(ours, theirs, strict=True))
    line(what, f"{median(ours):,.0f}", f"{peer} {median(theirs):,.0f}: {ratio:.2f}×")


def delays(what, seconds, beside=""):
    line(what, f"{len(seconds):,} moves", f"{spread(seconds)} {beside}")


def spread(seconds):
    if len(seconds) < 2:
        return "no moves yet"
    p50, p99, most = median(seconds), quantiles(seconds, n=100)[-1], max(seconds)
    return f"p99 {1000 * p99:.1f} ms, p50 {1000 * p50:.1f} ms, most {1000 * most:.0f} ms"
