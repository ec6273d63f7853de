#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "nqueens/basics.hpp"

namespace nqueens::app {

/// Warns if the time left is more than a day, once in a run.
void warn_of_days(double seconds);

/// The share done and the time left. On a terminal it is a bar, which shows after half a second and
/// erases itself at its end. In a timed log it is a line now and then.
class ProgressBar {
  public:
    /// Overrides the default, for --progress and --no-progress.
    static inline std::optional<bool> forced;
    /// Makes standard error a timed log if progress was forced there and it can show no bar.
    static void time_if_forced();

    explicit ProgressBar(std::string label);
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void update(const Progress& progress);
    /// For work that does not know its share done: shows `text` after the label, in place of the
    /// bar.
    void note(const std::string& text);
    /// For an `on_progress`, while the bar lives.
    [[nodiscard]] auto updater() {
        return [this](const Progress& progress) { update(progress); };
    }

  private:
    void show(double seconds, const std::string& bar, const std::string& text);

    std::string label_;
    double next_drawing_;
    double next_line_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace nqueens::app
