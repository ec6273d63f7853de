#pragma once

// A call of the library runs on a thread of its own, and leaves what it finds for the caller to
// take. So no thread of the library ever touches Python, and the caller stays free to hear Ctrl-C
// and to run callbacks.

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "nqueens/batch.hpp"

namespace nqueens::python {

/// What has happened since the caller last looked.
struct News {
    std::optional<Progress> progress;  ///< The latest.
    std::vector<std::string> warnings;
    std::vector<std::optional<Total>> counts;
    std::size_t solutions = 0;
    std::vector<int> columns;  ///< Of those solutions, one after another.
    std::vector<BoardEntry> boards;
    bool has_ended = false;
    bool is_cut_short = false;  ///< It ended after a stop, so some of what it found may be missing.
};

class Job {
  public:
    /// The work is stopped after `seconds`, whatever the caller is doing then.
    Job(std::function<void(Job&)> work, std::optional<double> seconds);
    ~Job() { halt(); }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    // For the caller.

    /// Hands the work a board, or with nothing, says that there are no more.
    void feed(std::optional<BoardEntry> board);
    /// Returns when there is news worth taking, or after so long.
    void wait(double seconds);
    [[nodiscard]] News take();
    /// Stops the work, and waits for its threads to end.
    void halt();
    /// After `halt`, throws what the work threw, if anything.
    void rethrow() const;

    // For the work.

    [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }

    [[nodiscard]] std::optional<BoardEntry> next_board();
    void report(const Progress& progress);
    void warn(const std::string& message);
    /// These wait while the caller is behind, so memory stays constant, and add nothing after a
    /// stop.
    void add(std::optional<Total> count);
    void add(std::span<const int> columns);
    void add(BoardEntry board);

  private:
    void post(std::size_t weight, const auto& change);
    [[nodiscard]] bool is_worth_taking() const;

    std::mutex mutex_;
    std::condition_variable_any for_caller_;
    std::condition_variable_any for_work_;
    News news_;
    std::size_t weight_ = 0;  ///< The counts, columns and squares in the news.
    std::deque<std::optional<BoardEntry>> fed_;
    std::exception_ptr failure_;
    std::stop_source stop_;
    std::once_flag joined_;
    std::thread thread_;  ///< Last, so that it starts last.
};

}  // namespace nqueens::python
