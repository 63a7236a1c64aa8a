"""The workbench in a tab of Chromium."""

from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE = 180_000  # milliseconds: the first test may wait for a compile
expect.set_options(timeout=PATIENCE)


@contextmanager
def workbench_in(browser, server, width=1280, height=800, **options):
    """Fails on any error in a script, and on any request that leaves the server."""
    faults, origin = [], server.address.rsplit("/", 2)[0]
    with browser.new_context(
        viewport={"width": width, "height": height}, reduced_motion="reduce", **options
    ) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda asked: asked.url.startswith((origin, "data:")) or faults.append(asked.url))
        page = context.new_page()
        page.goto(server.address)
        page.wait_for_selector(".token")
        yield page
    assert faults == []
