"""Each player count's main findings."""

import itertools
from collections.abc import Mapping

from balance._results.result import Finding, Result
from balance._results.text import say
from balance._studies.opinion.wording import disputed_last

_EACH = 3


def findings(counts: Mapping[int, Result]) -> list[Finding]:
    """The counts take turns, so that the first few findings cover them all."""
    columns = [
        [
            finding._replace(words=say(f"With {count} players: ", finding.words), plot=finding.metric)
            for at, finding in enumerate(result._findings)
            if finding.metric or not at
        ][:_EACH]
        for count, result in counts.items()
    ]
    return disputed_last(finding for row in itertools.zip_longest(*columns) for finding in row if finding)
