#include "commands.hpp"

namespace nqueens::app {

Program nqueens_program() {
    return {
        "nqueens",
        "Count, list and check the ways to place N queens on an N by N board, no two attacking.",
        {
            "nqueens 8                            # short for: nqueens count 8",
            "nqueens count 4..16 --format csv     # a table of counts",
            "nqueens count 23 --ledger 23.ledger  # a long count; the same command resumes it",
            "nqueens count --board boards/*.txt   # every board of every file",
            "nqueens list 8 --unique              # the twelve essentially different boards",
            "nqueens solve 1000 | nqueens check   # one solution, checked",
            "nqueens bench 18 -t 1,2,4            # how this machine scales",
        },
        {count_command(), list_command(), solve_command(), sample_command(), check_command(),
         trace_command(), merge_command(), bench_command(), selftest_command(), info_command()},
    };
}

}  // namespace nqueens::app
