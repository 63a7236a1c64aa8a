"""News for one tab, as server-sent events. Each tells the whole of one topic, so a missed one does no harm."""

import asyncio
import json
from collections.abc import AsyncIterator

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from balance._web.api import TheBench, TheDesk
from balance._web.tasks import Json
from balance._web.warming import compiling

router = APIRouter()
_INTERVAL = 0.04  # seconds


@router.get("/api/desks/{desk}/events")
async def events(bench: TheBench, desk: TheDesk) -> StreamingResponse:
    async def stream() -> AsyncIterator[str]:
        told: Json = {}
        desk.listeners += 1
        try:
            yield "retry: 1000\n\n"
            while not bench.closing.is_set():
                answer = desk.answer
                now = desk.news() | {
                    "figures": answer and answer.figures,
                    "studies": bench.studies.news(),
                    "server": {"compiling": compiling(), "trouble": bench.store.trouble},
                }
                if fresh := {topic: news for topic, news in now.items() if topic not in told or told[topic] != news}:
                    yield f"data: {json.dumps(fresh)}\n\n"
                told = now
                await asyncio.sleep(_INTERVAL)
        finally:
            desk.listeners -= 1

    return StreamingResponse(stream(), media_type="text/event-stream")
