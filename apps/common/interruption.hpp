#pragma once

#include <optional>
#include <stop_token>
#include <thread>

#include "common/command.hpp"

namespace nqueens::app {

/// While one lives, SIGINT, SIGTERM and the time limit request a stop instead of ending the
/// process. If a signalled run has not wound up within a second, as when it is stuck writing to a
/// full pipe, the signal ends it after all. At most one may live at a time.
class Interruption {
  public:
    explicit Interruption(std::optional<double> time_limit_seconds = std::nullopt);
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    [[nodiscard]] std::stop_token token() const noexcept { return stop_.get_token(); }

    /// Says why the run stopped, followed by `consequence`, and gives the exit code for that.
    [[nodiscard]] ExitCode report_unfinished(const std::string& consequence) const;

    /// Ends the process by the signal that was caught, if any, as shells and schedulers expect.
    static void end_process_if_signalled();

  private:
    void watch(const std::stop_token& dismissed);

    std::optional<double> time_limit_seconds_;
    std::stop_source stop_;
    std::jthread watcher_;
};

}  // namespace nqueens::app
