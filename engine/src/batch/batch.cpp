// A small board is over before several threads could share it, and a large one wants them all. So
// every board first gets a brief trial on one thread, beside other trials. One that does not end in
// that time is started again when its turn comes, with the whole machine, while new trials wait.
// Little is lost that way, and a board's time limit always means time on the whole machine.

#include "nqueens/batch.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <exception>
#include <utility>

#include "base/refuse.hpp"
#include "batch/deadlines.hpp"
#include "batch/result_record.hpp"
#include "batch/results_file.hpp"
#include "nqueens/machine.hpp"
#include "run/in_order.hpp"
#include "run/threads.hpp"

namespace nqueens {
namespace {

constexpr double trial_seconds = 0.05;

bool is_answer(const CountResult& result) { return result.total.has_value(); }
bool is_answer(const SolveResult& result) { return result.outcome != Outcome::stopped; }

bool is_finished(const CountResult& result) { return is_answer(result); }
bool is_finished(const SolveResult& result) {
    return result.outcome == Outcome::solved || result.outcome == Outcome::impossible;
}

template <typename Result>
class SideBySide {
  public:
    /// With `ways` of 1, a board has the machine to itself. Otherwise it has one thread, and that
    /// share of the memory.
    using Ask = std::function<Result(const Board&, int ways, const std::stop_token&)>;
    using Tell = std::function<void(const BoardEntry&, const Result&)>;

    SideBySide(const NextBoard& next, Ask ask, std::string question, const Tell& tell,
               const BatchOptions& batch, const std::stop_token& stop)
        : next_(next),
          ask_(std::move(ask)),
          question_(std::move(question)),
          tell_(tell),
          limit_(batch.seconds_each),
          stop_(stop) {
        if (limit_ && !(*limit_ > 0)) refuse("the time for each board must be above zero");
        try {
            if (!batch.results.empty()) results_.emplace(batch.results, batch.on_warning, stop);
        } catch (const Stopped&) {
            // The batch ends at its first board.
        }
    }

    Ending run(int threads) {
        // Trials that crowd each other off the cores would all run out of time.
        const int ways = threads == 1 ? 1 : std::min(threads, 2 * usable_cores());
        try {
            if (ways > 1 || limit_) deadlines_.emplace();
        } catch (const Error&) {
            // One board at a time will do, but a time limit needs its clock.
            if (limit_) throw;
        }
        if (ways > 1 && deadlines_) {
            run_trials(ways);
        } else {
            while (take() != nullptr) report_oldest();
        }
        if (results_) results_->close();
        if (input_failure_) std::rethrow_exception(input_failure_);
        return was_stopped_ ? Ending::stopped : Ending::exhausted;
    }

  private:
    struct InHand {
        BoardEntry entry;
        Result result{};
        bool is_settled = false;
    };

    /// Each trial writes one byte, whose turn in the output is its board's turn to be reported.
    void run_trials(int ways) {
        const double seconds = std::min(trial_seconds, limit_.value_or(trial_seconds));
        const auto next_trial = [&](const std::stop_token&) -> OrderedJob {
            InHand* const board = take();
            if (board == nullptr) return nullptr;
            return [&, board](const WriteBytes& write, const std::stop_token&) {
                std::unique_lock<std::mutex>{running_alone_}.unlock();
                attempt(*board, ways, seconds);
                write(std::array<std::uint8_t, 1>{});
            };
        };
        const auto report = [this](OrderedOutput::Bytes) {
            report_oldest();
            return true;
        };
        // The boards in hand are reported after a stop too, so it is not this run's to heed.
        static_cast<void>(run_in_order(ways, next_trial, report, {}));
    }

    /// Puts the next board at the end of the line. Gives null from the end of the batch on.
    InHand* take() {
        if (has_ended_ || was_stopped_) return nullptr;
        // One more board is taken after a stop, so that there is always one to report it.
        const bool is_last = stop_.stop_requested();
        std::optional<BoardEntry> entry;
        try {
            entry = next_();
        } catch (...) {
            input_failure_ = std::current_exception();
        }
        has_ended_ = !entry;
        if (has_ended_) return nullptr;
        if (is_last) was_stopped_ = true;
        const std::scoped_lock lock(line_mutex_);
        return &line_.emplace_back(InHand{std::move(*entry)});
    }

    void report_oldest() {
        std::unique_lock lock(line_mutex_);
        InHand board = std::move(line_.front());
        line_.pop_front();
        lock.unlock();
        if (!board.is_settled) {
            const std::scoped_lock alone(running_alone_);
            attempt(board, 1, limit_);
            if (!board.is_settled && stop_.stop_requested()) was_stopped_ = true;
        }
        tell_(board.entry, board.result);
    }

    /// A record is kept as soon as it is known, though its turn to be reported may be hours off.
    /// What is reported is read from it, so that every run reports the same.
    void attempt(InHand& board, int ways, std::optional<double> seconds) {
        if (!results_ || board.entry.error) return work_on(board, ways, seconds);
        const std::string key = record_key(question_, board.entry.board);
        std::string record = results_->find(key);
        board.is_settled = board.entry.is_recalled = !record.empty();
        if (record.empty()) {
            work_on(board, ways, seconds);
            if (!is_finished(board.result)) return;
            record = results_->keep(key + record_rest(board.entry, board.result));
        }
        read_record(std::string_view(record).substr(key.size()), board.result);
    }

    void work_on(InHand& board, int ways, std::optional<double> seconds) {
        std::stop_source own;
        const std::stop_callback follow(stop_, [&own] { own.request_stop(); });
        if (seconds) deadlines_->add(own, *seconds);
        try {
            if (!board.entry.error) board.result = ask_(board.entry.board, ways, own.get_token());
        } catch (const Error& error) {
            // These are no fault of the board, and cast doubt on every other.
            if (error.code() == ErrorCode::mismatch || error.code() == ErrorCode::damaged) throw;
            board.result = {};
            // What fails on a share of the memory may yet succeed on all of it.
            if (ways == 1) board.entry.error = error;
        }
        board.is_settled = board.entry.error || is_answer(board.result);
        own.request_stop();  // so that its deadline is forgotten
    }

    const NextBoard& next_;
    const Ask ask_;
    const std::string question_;
    const Tell& tell_;
    const std::optional<double> limit_;
    const std::stop_token& stop_;

    // Only `take` uses these two, and never on two threads at once.
    bool has_ended_ = false;
    std::exception_ptr input_failure_;

    std::atomic<bool> was_stopped_ = false;
    std::mutex running_alone_;  ///< Held while a board has the whole machine.
    std::mutex line_mutex_;
    std::deque<InHand> line_;
    std::optional<Deadlines> deadlines_;
    std::optional<ResultsFile> results_;
};

}  // namespace

Ending count_each(const NextBoard& next,
                  const std::function<void(const BoardEntry&, const CountResult&)>& on_result,
                  const CountOptions& options, const BatchOptions& batch) {
    if (!batch.results.empty() && !options.ledger.empty())
        refuse(Reason::cannot_record,
               "a ledger keeps one board's work, and a results file many; name one of them");
    const bool shares = !batch.counter && options.ledger.empty() && options.device == "cpu";
    const int threads = shares ? resolve_threads(options.threads) : 1;
    CountOptions trial = options;
    trial.threads = 1;
    trial.on_start = nullptr;
    trial.on_progress = nullptr;
    trial.on_warning = nullptr;
    // Options that fail on the least of boards are refused once, not for every board.
    if (shares) static_cast<void>(count(Board(1), trial));
    trial.max_memory_bytes = options.max_memory_bytes.value_or(default_memory_bytes());

    const auto ask = [&](const Board& board, int ways, const std::stop_token& stop) {
        CountOptions own = ways > 1 ? trial : options;
        if (ways > 1) *own.max_memory_bytes /= ways;
        own.stop = stop;
        return batch.counter ? batch.counter(board, own) : count(board, own);
    };
    return SideBySide<CountResult>(next, ask, question_of(options), on_result, batch, options.stop)
        .run(threads);
}

Ending solve_each(const NextBoard& next,
                  const std::function<void(const BoardEntry&, const SolveResult&)>& on_result,
                  const SolveOptions& options, const BatchOptions& batch) {
    const int threads = resolve_threads(options.threads);
    const auto ask = [&](const Board& board, int ways, const std::stop_token& stop) {
        SolveOptions own = options;
        own.threads = ways > 1 ? 1 : threads;
        own.stop = stop;
        return solve(board, own);
    };
    return SideBySide<SolveResult>(next, ask, "solve", on_result, batch, options.stop).run(threads);
}

}  // namespace nqueens
