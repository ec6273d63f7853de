#include "nqueens/commands.hpp"
#include "ranks.hpp"

int main(int argc, char** argv) {
    using namespace nqueens;
    using namespace nqueens::app;
    Link link(argc, argv);
    // Only rank 0 reads the arguments, touches a file or prints a result.
    if (link.rank != 0) {
        work_until_dismissed(link);
        return 0;
    }
    Command command = count_command([&link](const Board& board, const CountOptions& options) {
        return count_on_all_ranks(link, board, options);
    });
    command.summary = "Count the solutions on every rank of an MPI job";
    command.examples = {
        "mpirun --map-by ppr:1:node --bind-to none nqueens-mpi 24 --ledger 24.ledger",
        "mpiexec -ppn 1 -n 8 nqueens-mpi 24 --ledger 24.ledger",
    };
    const int code =
        run_program({"nqueens-mpi", command.summary, command.examples, {command}}, argc, argv);
    for (int rank = 1; rank < link.ranks; ++rank) link.send(rank, Tag::quit);
    return code;
}
