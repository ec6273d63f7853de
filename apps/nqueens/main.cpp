#include "commands.hpp"

int main(int argc, char** argv) {
    using namespace nqueens::app;
    const Program program{
        "nqueens",
        "Count, list and check the ways to place N queens on an N by N board, no two attacking.",
        {
            "nqueens 8                           short for: nqueens count 8",
            "nqueens count 4..16 --format csv    a table of counts",
        },
        {
            count_command(),
            list_command(),
            solve_command(),
            check_command(),
            trace_command(),
            merge_command(),
            info_command(),
        },
    };
    return run_program(program, argc, argv);
}
