// Wrong on purpose: an `if` where a slide needs `while`, so the robot moves one cell.

const DIRECTIONS = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/** @param {string[]} board */
function solution(board) {
  /** @type {(row: number, col: number) => boolean} */
  const isFree = (row, col) => (board[row]?.[col] ?? "D") !== "D";
  const startRow = board.findIndex((cells) => cells.includes("R"));
  const startCol = board[startRow].indexOf("R");
  const seen = board.map((cells) => new Array(cells.length).fill(false));
  seen[startRow][startCol] = true;

  // The loop also visits what is pushed while it runs.
  const queue = [[startRow, startCol, 0]];
  for (const [fromRow, fromCol, moves] of queue) {
    if (board[fromRow][fromCol] === "G") return moves;
    for (const [down, right] of DIRECTIONS) {
      let row = fromRow;
      let col = fromCol;
      if (isFree(row + down, col + right)) {
        row += down;
        col += right;
      }
      if (!seen[row][col]) {
        seen[row][col] = true;
        queue.push([row, col, moves + 1]);
      }
    }
  }
  return -1;
}
