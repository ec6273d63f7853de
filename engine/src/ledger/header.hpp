#pragma once

#include <string>
#include <string_view>

#include "nqueens/basics.hpp"
#include "nqueens/board.hpp"
#include "nqueens/error.hpp"
#include "plan/executor.hpp"

namespace nqueens::ledger {

/// A ledger's first line. docs/long-runs.md defines the format, which is kept for good.
struct Header {
    Board board;
    std::string plan;
    Unit units = 0;
    /// The share that the ledger was started for. It is no part of the job.
    Shard shard{};

    [[nodiscard]] bool is_same_job(const Header& other) const {
        return board == other.board && plan == other.plan && units == other.units;
    }
    /// A hash of the board, the plan and its number of units.
    [[nodiscard]] std::string fingerprint() const;
    /// Without a line end.
    [[nodiscard]] std::string line() const;
};

/// Accepts exactly what `Header::line` writes. Throws Error, naming `source`, for a line that is of
/// no ledger, of a newer format, or damaged.
[[nodiscard]] Header parse_header(std::string_view line, const std::string& source);

/// "N = 8" or "N = 8 with 1 queen and 2 blocks", for messages.
[[nodiscard]] std::string describe(const Board& board);

}  // namespace nqueens::ledger
