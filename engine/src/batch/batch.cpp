#include "nqueens/batch.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <variant>

#include "batch/side_by_side.hpp"
#include "nqueens/machine.hpp"
#include "run/threads.hpp"

namespace nqueens {
namespace {

bool is_answer(const CountResult& result) { return result.total.has_value(); }
bool is_answer(const SolveResult& result) { return result.outcome != Outcome::stopped; }

/// What is asked of every board, and who is told the result.
template <typename Result>
struct Question {
    std::function<Result(const Board&, int ways, const std::stop_token&)> ask;
    std::function<void(const BoardEntry&, const Result&)> tell;
};

template <typename Result>
class BoardJob : public BatchJob {
  public:
    BoardJob(BoardEntry entry, const Question<Result>& question)
        : entry_(std::move(entry)), question_(question) {}

    bool attempt(int ways, const std::stop_token& stop) override {
        if (entry_.error) return true;
        try {
            result_ = question_.ask(entry_.board, ways, stop);
            return is_answer(result_);
        } catch (const Error& error) {
            // These are no fault of the board, and cast doubt on every other.
            if (error.code() == ErrorCode::mismatch || error.code() == ErrorCode::damaged) throw;
            // What fails on a share of the memory may yet succeed on all of it.
            if (ways > 1) return false;
            result_ = {};
            entry_.error = error;
            return true;
        }
    }

    void report() override { question_.tell(entry_, result_); }

  private:
    BoardEntry entry_;
    const Question<Result>& question_;
    Result result_;
};

template <typename Result>
Ending ask_each(const NextBoard& next, const Question<Result>& question, int threads,
                const BatchOptions& batch, const std::stop_token& stop) {
    const auto next_job = [&]() -> std::unique_ptr<BatchJob> {
        std::optional<BoardEntry> entry = next();
        return entry ? std::make_unique<BoardJob<Result>>(std::move(*entry), question) : nullptr;
    };
    // Trials that crowd each other off the cores would all run out of time.
    const int ways = threads == 1 ? 1 : std::min(threads, 2 * usable_cores());
    return run_side_by_side(ways, next_job, batch.seconds_each, stop);
}

}  // namespace

NextBoard read_each(std::istream& input, const ReadOptions& options) {
    ReadOptions limited = options;
    limited.max_size = std::min(options.max_size, Board::max_size);
    const auto reader = std::make_shared<BoardReader>(input, limited);
    return [reader, name = options.name]() -> std::optional<BoardEntry> {
        try {
            std::optional<BoardRecord> record = reader->next();
            if (!record) return std::nullopt;
            const Columns* const columns = std::get_if<Columns>(&record->board);
            return BoardEntry{columns != nullptr ? Board::from_columns(*columns)
                                                 : std::get<Board>(std::move(record->board)),
                              name, record->line, record->form};
        } catch (const Error& error) {
            return BoardEntry{.name = name, .line = reader->line(), .error = error};
        }
    };
}

Ending count_each(const NextBoard& next,
                  const std::function<void(const BoardEntry&, const CountResult&)>& on_result,
                  const CountOptions& options, const BatchOptions& batch) {
    const bool shares = !batch.counter && options.ledger.empty();
    const int threads = shares ? resolve_threads(options.threads) : 1;
    CountOptions trial = options;
    trial.threads = 1;
    trial.on_start = nullptr;
    trial.on_progress = nullptr;
    trial.on_warning = nullptr;
    // Options that fail on the least of boards are refused once, not for every board.
    if (shares) static_cast<void>(count(Board(1), trial));
    trial.max_memory_bytes = options.max_memory_bytes.value_or(usable_memory_bytes() / 2);

    const auto ask = [&](const Board& board, int ways, const std::stop_token& stop) {
        CountOptions own = ways > 1 ? trial : options;
        if (ways > 1) *own.max_memory_bytes /= ways;
        own.stop = stop;
        return batch.counter ? batch.counter(board, own) : count(board, own);
    };
    return ask_each<CountResult>(next, {ask, on_result}, threads, batch, options.stop);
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
    return ask_each<SolveResult>(next, {ask, on_result}, threads, batch, options.stop);
}

}  // namespace nqueens
