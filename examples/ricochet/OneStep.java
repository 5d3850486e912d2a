// Wrong on purpose: an `if` where a slide needs `while`, so the robot moves one cell.

import java.util.ArrayDeque;
import java.util.Queue;

class Solution {
    private static final int[][] DIRECTIONS = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

    public int solution(String[] board) {
        int cols = board[0].length();
        int start = String.join("", board).indexOf('R');
        boolean[][] seen = new boolean[board.length][cols];
        seen[start / cols][start % cols] = true;

        // Each entry is a row, a column and the moves to get there.
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {start / cols, start % cols, 0});
        while (!queue.isEmpty()) {
            int[] from = queue.remove();
            if (board[from[0]].charAt(from[1]) == 'G') {
                return from[2];
            }
            for (int[] direction : DIRECTIONS) {
                int row = from[0];
                int col = from[1];
                if (isFree(board, row + direction[0], col + direction[1])) {
                    row += direction[0];
                    col += direction[1];
                }
                if (!seen[row][col]) {
                    seen[row][col] = true;
                    queue.add(new int[] {row, col, from[2] + 1});
                }
            }
        }
        return -1;
    }

    private static boolean isFree(String[] board, int row, int col) {
        boolean inside = 0 <= row && row < board.length && 0 <= col && col < board[0].length();
        return inside && board[row].charAt(col) != 'D';
    }
}
