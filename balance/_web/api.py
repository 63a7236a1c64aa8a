"""What the routes share."""

from typing import Annotated

from fastapi import Depends, Request

from balance._web.bench import Bench
from balance._web.desk import Desk


async def _bench(request: Request) -> Bench:
    bench: Bench = request.app.state.bench
    return bench


TheBench = Annotated[Bench, Depends(_bench)]


def _desk(desk: str, bench: TheBench) -> Desk:
    return bench.desk(desk)


TheDesk = Annotated[Desk, Depends(_desk)]
