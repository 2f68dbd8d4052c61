"""The browser's side: the board, its messages and the lesson shell, whoever carries them."""
