#pragma once

#include <string>
#include <vector>

#include "nqueens/count.hpp"

namespace nqueens::app {

/// The timed runs of one size on one number of threads.
struct Timing {
    int n = 0;
    CountResult result;
    std::vector<double> seconds;  ///< In rising order.

    [[nodiscard]] double median() const {
        return (seconds[seconds.size() / 2] + seconds[(seconds.size() - 1) / 2]) / 2;
    }
};

/// Prints timings as they come, as plain, json, csv or markdown.
class BenchReport {
  public:
    explicit BenchReport(std::string format) : format_(std::move(format)) {}

    /// Speed-ups are measured against the sweep's fewest threads.
    void print_sweep(const std::vector<Timing>& sweep);

  private:
    void print_row(const Timing& timing, const Timing& base);
    void print_cells(const std::vector<std::string>& cells) const;

    std::string format_;
    bool started_ = false;
};

}  // namespace nqueens::app
