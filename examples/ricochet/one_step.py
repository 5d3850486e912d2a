"""Wrong on purpose: an `if` where a slide needs `while`, so the robot moves one cell."""

from collections import deque

DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def solution(board: list[str]) -> int:
    def is_free(row: int, col: int) -> bool:
        inside = 0 <= row < len(board) and 0 <= col < len(board[0])
        return inside and board[row][col] != "D"

    start = divmod("".join(board).index("R"), len(board[0]))
    moves = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if board[cell[0]][cell[1]] == "G":
            return moves[cell]
        for down, right in DIRECTIONS:
            row, col = cell
            if is_free(row + down, col + right):
                row, col = row + down, col + right
            if (row, col) not in moves:
                moves[row, col] = moves[cell] + 1
                queue.append((row, col))
    return -1
