"""Commands on the originals: the printed page, and the numbering of cases."""

from functools import partial

from assistant.session.originals import Picture
from assistant.tui import pictures
from assistant.tui.background import in_thread
from assistant.tui.commands.base import BaseScreen
from assistant.viewer import show_original
from assistant.views.actions import OpenOriginal
from assistant.wording import numbering as numbering_said
from rules_index.errors import UmpireError


async def printed_page(screen: BaseScreen, wanted: OpenOriginal) -> None:
    """In the terminal if it draws pictures, and otherwise in a browser. With no pages, the file itself."""
    session, source = screen.session, wanted.source
    path = await in_thread(partial(session.rules.original, source))
    cited = partial(session.originals.cited, source, wanted.case, wanted.quote)
    try:
        picture = await in_thread(cited)
    except UmpireError as error:
        if error.code != "no-printed-page":
            raise
        await in_thread(partial(show_original, path, source.page))
        return

    def draw(page: int, crop: bool) -> Picture:
        return cited(crop) if page == picture.page else session.originals.whole(page, picture.document)

    if not pictures.browse(screen.app, picture.page, draw):
        file = session.game.cache / "page.png"
        await in_thread(partial(session.originals.write, picture, file))
        if picture.remarks:
            screen.tell(" ".join(picture.remarks), 10)
        await in_thread(partial(show_original, file, None))


async def numbering(screen: BaseScreen) -> None:
    originals = screen.session.originals
    now = await in_thread(originals.numbering)
    question = f"{numbering_said(now)} Type one case's number as it is printed, such as r203."
    if example := await screen.words("A case looks like…", question, now.example or "", "Read again"):
        screen.tell(numbering_said(await screen.change(partial(originals.numbering, example))), 10)
