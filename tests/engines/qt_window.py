"""One empty window for `old_chromium.py` to drive. This runs on the Python that has PySide6."""

from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

if __name__ == "__main__":
    application = QApplication(["qt_window"])
    window = QWebEngineView()
    window.resize(960, 540)
    window.loadFinished.connect(lambda: print("The window is open", flush=True))
    window.load("about:blank")
    window.show()
    application.exec()
