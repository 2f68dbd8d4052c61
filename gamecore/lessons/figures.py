"""Matplotlib's backend while a cell runs with no kernel. It opens no window."""

from matplotlib.backends.backend_agg import FigureCanvasAgg

from gamecore.lessons.display import show_figures

FigureCanvas = FigureCanvasAgg


def show(*_args: object, **_more: object) -> None:
    show_figures()
