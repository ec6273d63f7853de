#pragma once

#include <string>

#include "nqueens/count.hpp"

namespace nqueens::app {

/// A bar with the time left, on standard error. By default it shows only on a terminal and after
/// half a second. Forced into a file, it writes a line now and then. It erases itself at its end.
class ProgressBar {
  public:
    /// Overrides the default, for --progress and --no-progress.
    static void force(bool shown);

    explicit ProgressBar(std::string label);
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void update(const Progress& progress);

  private:
    std::string label_;
    bool on_terminal_;
    bool enabled_;
    bool drawn_ = false;
    double next_seconds_;
};

}  // namespace nqueens::app
