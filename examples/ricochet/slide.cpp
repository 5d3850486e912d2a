// Breadth-first search over whole slides, as a Programmers function.

#include <queue>
#include <string>
#include <utility>
#include <vector>

using namespace std;

const pair<int, int> DIRECTIONS[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

int solution(vector<string> board) {
    const int rows = board.size(), cols = board[0].size();
    auto is_free = [&](int row, int col) {
        return 0 <= row && row < rows && 0 <= col && col < cols && board[row][col] != 'D';
    };

    vector<vector<int>> moves(rows, vector<int>(cols, -1));
    queue<pair<int, int>> pending;
    for (int row = 0; row < rows; row++) {
        if (size_t col = board[row].find('R'); col != string::npos) {
            moves[row][col] = 0;
            pending.emplace(row, col);
        }
    }
    for (; !pending.empty(); pending.pop()) {
        auto [from_row, from_col] = pending.front();
        if (board[from_row][from_col] == 'G') return moves[from_row][from_col];
        for (auto [down, right] : DIRECTIONS) {
            int row = from_row, col = from_col;
            while (is_free(row + down, col + right)) {
                row += down;
                col += right;
            }
            if (moves[row][col] == -1) {
                moves[row][col] = moves[from_row][from_col] + 1;
                pending.emplace(row, col);
            }
        }
    }
    return -1;
}
