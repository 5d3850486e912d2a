// Wrong on purpose: an `if` where a slide needs `while`, so the robot moves one cell.

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LIMIT = 100 };

struct stop {
    int row, col, moves;
};

static const int DIRECTIONS[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static char board[LIMIT][LIMIT + 1];
static int rows, cols;

static bool is_free(int row, int col) {
    return 0 <= row && row < rows && 0 <= col && col < cols && board[row][col] != 'D';
}

static int fewest_moves(struct stop start) {
    static bool seen[LIMIT][LIMIT];
    static struct stop queue[LIMIT * LIMIT];
    int count = 0;
    seen[start.row][start.col] = true;
    queue[count++] = start;
    for (int next = 0; next < count; next++) {
        struct stop from = queue[next];
        if (board[from.row][from.col] == 'G') return from.moves;
        for (int i = 0; i < 4; i++) {
            int row = from.row, col = from.col;
            if (is_free(row + DIRECTIONS[i][0], col + DIRECTIONS[i][1])) {
                row += DIRECTIONS[i][0];
                col += DIRECTIONS[i][1];
            }
            if (!seen[row][col]) {
                seen[row][col] = true;
                queue[count++] = (struct stop){row, col, from.moves + 1};
            }
        }
    }
    return -1;
}

int main(void) {
    struct stop start = {0, 0, 0};
    for (; rows < LIMIT && scanf("%100s", board[rows]) == 1; rows++) {
        const char *robot = strchr(board[rows], 'R');
        if (robot) start = (struct stop){rows, (int)(robot - board[rows]), 0};
    }
    cols = (int)strlen(board[0]);
    printf("%d\n", fewest_moves(start));
    return 0;
}
