"""A notebook's Markdown as HTML, with its pictures inside."""

from collections.abc import Callable

from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from gamecore.lessons.notebook import Cell, Notebook


def prose(notebook: Notebook) -> Callable[[Cell], Markup]:
    def html(cell: Cell) -> Markup:
        renderer = IPythonRenderer(
            escape=False,  # the notebook's author may write HTML, as in JupyterLab
            embed_images=True,
            exclude_anchor_links=True,
            path=str(notebook.path.parent),
            attachments={
                name: {kind: "".join(data) for kind, data in bundle.items()}
                for name, bundle in cell.attachments.items()
            },
        )
        return Markup(MarkdownWithMath(renderer=renderer).render(cell.source))

    return html
