"""Work leaves the event loop for one of three threads, so that a save waits for no check and no lesson."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from smellwise import SmellwiseError
from smellwise.engine.analyser import Advance
from smellwise.lsp.connection import Connection

Result = TypeVar("Result")
Progress = Callable[[int], Advance]  # takes the number of files


class Thread:
    """Runs its jobs in order."""

    def __init__(self, client: Connection) -> None:
        self._client = client
        self._executor = ThreadPoolExecutor(1)

    def post(self, job: Callable[..., Result], *arguments: object) -> asyncio.Future[Result | None]:
        """A fault is reported, and gives None."""

        def guarded() -> Result | None:
            try:
                return job(*arguments)
            except Exception as error:
                self._client.report_server_error(error)
                return None

        return self._client.loop.run_in_executor(self._executor, guarded)

    async def request(self, job: Callable[..., Result], *arguments: object) -> Result:
        """A fault becomes the response. The job is done even if the request is cancelled."""
        try:
            return await asyncio.shield(self._client.loop.run_in_executor(self._executor, job, *arguments))
        except SmellwiseError as error:
            raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None

    async def request_with_progress(self, job: Callable[[Progress], Result]) -> Result:
        """Once the request is cancelled, the job stops at its next report."""
        cancelled = threading.Event()

        def progress(total: int) -> Advance:
            done = 0

            def advance(files: int) -> None:
                nonlocal done
                done += files
                if cancelled.is_set():
                    raise CancelledError
                self._client.send("smellwise/progress", {"done": done, "total": total})

            return advance

        try:
            return await self.request(job, progress)
        finally:
            cancelled.set()

    def finish(self) -> None:
        self._executor.shutdown()
