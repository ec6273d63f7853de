#pragma once

// A finished board as a line of a results file. docs/batches.md defines it, and it is kept for
// good.

#include <string>

#include "nqueens/batch.hpp"

namespace nqueens {

/// What is asked of each board. Threads, memory, kernel and device are no part of it.
[[nodiscard]] std::string question_of(const CountOptions& options);

/// The start of a record, which two share only if they have the same question and board.
[[nodiscard]] std::string record_key(const std::string& question, const Board& board);

/// What follows the key, up to the check.
[[nodiscard]] std::string record_rest(const BoardEntry& entry, const CountResult& result);
[[nodiscard]] std::string record_rest(const BoardEntry& entry, const SolveResult& result);

/// `rest` is what follows the key in a record that has passed its check.
void read_record(std::string_view rest, CountResult& result);
void read_record(std::string_view rest, SolveResult& result);

}  // namespace nqueens
