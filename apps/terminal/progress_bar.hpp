#pragma once

#include <chrono>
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
    /// For work that knows only its share done. It may be called as often as one likes.
    void advance(double fraction);
    /// For an `on_progress`, while the bar lives.
    [[nodiscard]] auto updater() {
        return [this](const Progress& progress) { update(progress); };
    }

  private:
    std::string label_;
    bool on_terminal_;
    bool enabled_;
    bool drawn_ = false;
    double next_seconds_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace nqueens::app
