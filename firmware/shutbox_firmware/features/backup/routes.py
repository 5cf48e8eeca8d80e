"""Serves backups and restores to the settings page, one at a time and behind the PIN."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from aiohttp import web

from shutbox_firmware.errors import BoxError
from shutbox_firmware.features.backup import (
    archive,
    carrying_over,
    disk,
    kept,
    replacing,
    restoring,
    scratch_folder,
    taking,
    words,
)
from shutbox_firmware.features.backup.work import (
    BackupError,
    BadFile,
    Busy,
    Stage,
    disk_trouble_named,
)
from shutbox_firmware.web import refusals
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.guard import body_of, may_take_long
from shutbox_firmware.web.questions import check_agreed, question
from shutbox_firmware.web.streams import Streams

T = TypeVar("T")
STALL_SECONDS = 30.0  # An upload that sends nothing for this long is dropped.


class _Job:
    """A job has its own thread, so that neither the other pages nor the coach wait for it."""

    def __init__(self) -> None:
        self.stage: Stage | None = None
        self.fraction: float | None = None
        self.is_over = False
        self.held = ExitStack()
        self._thread = ThreadPoolExecutor(1)

    def report(self, stage: Stage, fraction: float | None) -> None:
        self.stage, self.fraction = stage, fraction

    async def do(self, call: Callable[..., T], *arguments: object) -> T:
        """Run a step on the job's thread. It is finished even if the page has gone."""

        def named() -> T:
            with disk_trouble_named():
                return call(*arguments)

        step = asyncio.wrap_future(self._thread.submit(named))
        step.add_done_callback(lambda done: done.exception())
        return await asyncio.shield(step)

    async def end(self) -> None:
        """Release what the job holds, after any step that is under way."""
        ending = self._thread.submit(self._release)
        self._thread.shutdown(wait=False)
        await asyncio.shield(asyncio.wrap_future(ending))

    def _release(self) -> None:
        try:
            with suppress(OSError):  # An upload that filled the disk cannot be flushed.
                self.held.close()
        finally:
            self.is_over = True


class Backups:
    def __init__(self, box: AsyncPort, link_name: str) -> None:
        self._box, self._link_name = box, link_name
        self._job: _Job | None = None
        self._streams = Streams(refusals.TOO_MANY_EXPORTS, 1, 1)

    @property
    def progress(self) -> dict[str, Any] | None:
        job = self._job
        is_at_work = job and job.stage and not job.is_over
        return {"stage": job.stage, "fraction": job.fraction} if job and is_at_work else None

    @asynccontextmanager
    async def _a_job(self, request: web.Request) -> AsyncIterator[_Job]:
        with may_take_long(request):
            try:
                archive.check_size(request.content_length or 0)
                if self._job and not self._job.is_over:
                    raise Busy(words.ALREADY_AT_WORK)
                job = self._job = _Job()
                try:
                    yield job
                finally:
                    await job.end()
            except BackupError as refusal:
                if refusal.message != words.TOO_BIG:
                    await self._skip_the_rest(request)
                raise _as_a_response(refusal, refusal.said(self._box.say)) from refusal

    async def _skip_the_rest(self, request: web.Request) -> None:
        """Discard the rest of an upload, since a browser reads no answer until it has sent it."""
        size = 0
        with suppress(BadFile):
            while size <= archive.MOST_BYTES and (piece := await self._next_piece(request)):
                size += len(piece)

    async def download(self, request: web.Request) -> web.StreamResponse:
        box = self._box

        def begin() -> taking.Backup:
            scratch = job.held.enter_context(taking.scratch_for(box.folder))
            made = taking.a_backup(box.folder, box.clock, scratch, job.report)
            return job.held.enter_context(made)

        async def pieces() -> AsyncGenerator[bytes]:
            while (piece := await job.do(next, backup.pieces, None)) is not None:
                if piece:
                    yield piece
            await job.do(taking.keep_the_note, box.folder, backup.note)

        async with self._a_job(request) as job:
            backup = await job.do(begin)
            name = quote(backup.file_name(self._link_name))
            headers = {
                "Content-Type": "application/zip",
                "Content-Disposition": f'attachment; filename="{name}"',
            }
            return await self._streams.send(request, pieces(), headers)

    async def upload(self, request: web.Request) -> web.Response:
        async with self._a_job(request) as job:
            scratch = await self._scratch_folder(job)
            await job.do(disk.check_space, scratch, request.content_length or 0)
            await self._receive(request, job, scratch / "upload")
            return await self._restore(request, job, scratch / "upload", scratch)

    async def go_back(self, request: web.Request) -> web.Response:
        [number] = await body_of(request, number=int)
        async with self._a_job(request) as job:
            scratch = await self._scratch_folder(job)
            return await self._restore(request, job, await job.do(self._kept, number), scratch)

    async def delete(self, request: web.Request) -> web.Response:
        [number] = await body_of(request, number=int)
        async with self._a_job(request) as job:
            await job.do(self._kept, number)
            await job.do(kept.delete, self._box.folder, number)
        return web.json_response({})

    def _kept(self, number: int) -> Path:
        if number not in kept.numbers(self._box.folder):
            raise BadFile(words.NO_SUCH_COPY)
        return kept.path_of(self._box.folder, number)

    async def _scratch_folder(self, job: _Job) -> Path:
        return await job.do(lambda: job.held.enter_context(scratch_folder.opened(self._box.folder)))

    async def _receive(self, request: web.Request, job: _Job, path: Path) -> None:
        file = await job.do(lambda: job.held.enter_context(path.open("xb")))
        size, expected = 0, request.content_length
        while piece := await self._next_piece(request):
            size += len(piece)
            archive.check_size(size)
            await job.do(file.write, piece)
            job.report("sending", min(1, size / expected) if expected else None)
        await job.do(file.close)

    async def _next_piece(self, request: web.Request) -> bytes:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                return await request.content.read(archive.PIECE_BYTES)
        except TimeoutError:
            raise web.HTTPRequestTimeout(text=self._box.say(refusals.TOO_SLOW)) from None
        except web.RequestPayloadError:
            raise BadFile(words.CUT_SHORT) from None

    async def _restore(
        self, request: web.Request, job: _Job, file: Path, scratch: Path
    ) -> web.Response:
        """Restore the file, or for a `preview` address, only say what that would change."""
        box, say = self._box, self._box.say
        with suppress(BoxError):  # A box that cannot save must still accept a backup.
            await box.change(lambda game: game)  # The store must have today's settings.
            await box.edit(lambda db: None)
        if request.path.endswith("/preview"):
            preview = await job.do(restoring.prepare, file, scratch, job.report)
            erased = [vars(person) for person in preview.erased if preview.present.is_hub]
            return question(preview.sentences(say), erased=erased)

        def restore() -> dict[str, int | None]:
            """Restore in one step, so that it is finished even if the page goes."""
            preview = restoring.prepare(file, scratch, job.report)
            check_agreed(request, preview.sentences(say))
            chosen = request.query.get("bring_back", "").split(",")
            carrying_over.bring_back(scratch / replacing.READY, chosen)
            return {
                "matches": preview.then.census.matches,
                "kept": restoring.put_in_place(scratch, job.report, box.wake),
            }

        restored = await job.do(restore)
        await box.change(lambda game: game)  # By then the table has the restored game.
        return web.json_response(restored)


def _as_a_response(refusal: BackupError, text: str) -> web.HTTPException:
    if refusal.message == words.TOO_BIG:
        return web.HTTPRequestEntityTooLarge(archive.MOST_BYTES, archive.MOST_BYTES + 1, text=text)
    if isinstance(refusal, BadFile):
        return web.HTTPBadRequest(text=text)
    if isinstance(refusal, Busy):
        return web.HTTPConflict(text=text)
    return web.HTTPServiceUnavailable(text=text)


def routes(context: Context) -> list[web.RouteDef]:
    backups, locked = Backups(context.box, context.room.here), context.pin.locked

    async def progress(request: web.Request) -> web.Response:
        return web.json_response({"work": backups.progress})

    return [
        web.get("/api/backup", locked(backups.download), allow_head=False),
        web.get("/api/backup/progress", locked(progress)),
        web.post("/api/restore", locked(backups.upload)),
        web.post("/api/restore/preview", locked(backups.upload)),
        web.post("/api/kept/restore", locked(backups.go_back)),
        web.post("/api/kept/restore/preview", locked(backups.go_back)),
        web.post("/api/kept/delete", locked(backups.delete)),
    ]
