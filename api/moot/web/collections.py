"""Collections, and uploading to them."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Path, Query, UploadFile

from moot.web.access import ADMIN, ANALYST, READER, Home
from moot_graph.errors import BadInput
from moot_knowledge.collections import uploads
from moot_knowledge.collections.catalogue import Collection, Held, listed
from moot_knowledge.ingestion.changes import Ingested

router = APIRouter(prefix="/collections", tags=["documents"], dependencies=READER)
Name = Annotated[str, Path(pattern=uploads.NAME)]


@router.get("")
async def list_collections(home: Home) -> list[Collection]:
    return await home.collections()


@router.get("/{name}")
async def get_collection(name: Name, home: Home) -> Collection:
    return (await listed(home.engine.store, name))[0]


@router.delete("/{name}", dependencies=ADMIN)
async def remove_collection(name: Name, home: Home) -> Collection:
    """With its uploads. Old briefs keep their quotes, and go stale."""
    # By this very name: `remove` would also take it for a folder beside the server.
    return await home.remove((await get_collection(name, home)).name)


@router.post("/{name}/documents", dependencies=ANALYST)
async def upload_documents(
    name: Name,
    files: list[UploadFile],
    home: Home,
    new: Annotated[bool, Query(description="Refuse if the collection exists.")] = False,
) -> Ingested:
    """Makes the collection if need be. A file replaces the one of the same name."""
    [(commonest, times)] = Counter(file.filename for file in files).most_common(1)
    if times > 1:
        raise BadInput(f"{times} files are named {commonest}. Rename all but one.")
    report = await home.upload({file.filename or "": file.file for file in files}, name, new=new)
    names = [uploads.fit(file.filename or "") for file in files]
    if all(name in report.skipped for name in names):
        cause = report.skipped[names[0]]
        raise BadInput(f"No document could be read. {names[0]} was skipped: {cause}.")
    return report


@router.get("/{name}/documents")
async def list_documents(
    name: Name,
    home: Home,
    after: Annotated[str, Query(description="The last path of the page before.")] = "",
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> list[Held]:
    return await home.documents(name, after, limit)


@router.delete("/{name}/documents/{path:path}", status_code=204, dependencies=ANALYST)
async def discard_document(name: Name, path: str, home: Home) -> None:
    """With its original and earlier versions. Old briefs keep their quotes, and go stale."""
    await home.discard(name, path)
