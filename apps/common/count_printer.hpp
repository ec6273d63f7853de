#pragma once

#include <string>
#include <vector>

#include "common/record.hpp"
#include "nqueens/count.hpp"

namespace nqueens::app {

[[nodiscard]] std::vector<std::string> count_formats();

/// The fields of a result in JSON and CSV. One that did not finish has no `count`.
[[nodiscard]] Record count_record(const Board& board, const CountResult& result);

/// Writes results to standard output in one of `count_formats()`, flushing each.
class CountPrinter {
  public:
    /// In a range, plain lines start with N.
    CountPrinter(std::string format, bool is_range);

    /// For a result with no total, prints nothing but the record in JSON.
    void print_result(int n, const CountResult& result, const Record& record);

  private:
    std::string format_;
    bool is_range_;
    bool header_printed_ = false;
};

}  // namespace nqueens::app
