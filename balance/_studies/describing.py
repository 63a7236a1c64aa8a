"""The result of a run: its summary, tables, findings and example games."""

from typing import Any

from balance._metrics.measure import Measured
from balance._results.result import Result, plain
from balance._studies.examples import pick_examples, with_moves
from balance._studies.run_findings import run_findings
from balance._studies.run_tables import run_tables


def describe_run(measured: Measured, head: dict[str, Any], *, examples: bool) -> Result:
    """`head` starts the summary. Without `examples`, the example games are named but their moves are not traced."""
    job, tally, estimates = measured.job, measured.tally, measured.estimates()
    picked = pick_examples(measured)
    return Result(
        scenario=job.scenario,
        summary=head | {"unfinished": tally.games - tally.finished, "metrics": plain(estimates)},
        tables=run_tables(measured, estimates),
        _findings=run_findings(measured, estimates),
        _extras={"examples": with_moves(picked, job) if examples else picked},
    )
