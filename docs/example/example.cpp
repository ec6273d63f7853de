#include <iostream>
#include <nqueens/count.hpp>

int main() {
    nqueens::Board board(12);
    board.place({0, 3});
    const nqueens::CountResult result = nqueens::count(board, {.threads = 2});
    std::cout << nqueens::to_string(result.total.value()) << '\n';
}
