#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/basics.hpp"
#include "nqueens/board.hpp"
#include "nqueens/error.hpp"
#include "nqueens/total.hpp"

namespace nqueens {

struct ListOptions {
    /// From 1 to `max_threads`. The default is `usable_cores()`.
    std::optional<int> threads{};
    /// Only the least solution of each class of rotations and reflections. Only for an empty board.
    bool unique = false;
    /// Called like the callback, after each burst of solutions: the time to flush an output.
    std::function<void()> on_pause{};
    std::stop_token stop{};
    /// Start after this many solutions. They are counted, not visited, unless with `unique` or
    /// `symmetric`.
    Total skip = 0;
    /// Only the solutions that this turn leaves unchanged. A reflection is an Error.
    Symmetry symmetric = Symmetry::identity;
    /// One of `available_kernels()`. Empty takes the fastest.
    std::string kernel{};
    /// Called up to ten times a second, never beside the callback. It gives the share of `skip`
    /// that is passed, and from the first solution on, roughly the share of the rest that is
    /// listed.
    std::function<void(const Progress&)> on_progress{};
};

struct ListResult {
    std::uint64_t solutions = 0;  ///< How many the callback was given.
    Ending ending = Ending::exhausted;
};

/// Takes the column of each row's queen, valid during the call. Returns whether to go on.
using OnSolution = std::function<bool(std::span<const int> columns)>;

/// Gives every solution to `on_solution` in lexicographic order, from any of the threads but never
/// from two at once. A slow callback slows the search, so memory stays constant, and an exception
/// from it ends the search and reaches the caller. Throws Error above `max_search_size` rows.
ListResult list(const Board& board, const OnSolution& on_solution, const ListOptions& options = {});

/// Whether `list` would give far more than so many solutions, by a fraction of a second of random
/// trials. A yes is wrong at most once in 2^30, and a no says nothing. Throws as `list` does for
/// the board's size.
[[nodiscard]] bool surely_lists_more(const Board& board, Total solutions,
                                     const ListOptions& options = {});

struct SolveOptions {
    /// From 1 to `max_threads`. The default is `usable_cores()`. It never changes the solution.
    std::optional<int> threads{};
    std::stop_token stop{};
};

enum class Outcome {
    solved,
    impossible,  ///< It is proved that there is no solution.
    stopped,     ///< Nothing is known.
    gave_up,     ///< Nor here, and more time would not help. Only above `max_search_size` rows.
};

struct SolveResult {
    Outcome outcome = Outcome::stopped;
    Columns columns;  ///< Empty unless solved.
};

/// One solution of the empty board, built in linear time. Throws Error above `max_columns_size`.
[[nodiscard]] SolveResult solve(int size, const SolveOptions& options = {});

/// One solution, always the same for the same board. Up to `max_search_size` rows the search goes
/// on until it knows. Above, it gives up after a fixed amount of work, which takes a few seconds.
[[nodiscard]] SolveResult solve(const Board& board, const SolveOptions& options = {});

enum class Verdict {
    solution,
    incomplete,  ///< Peaceful, with fewer queens than rows. It may or may not have a completion.
    conflict,    ///< Two queens attack each other, or one stands on a blocked square.
};

/// "solution", "incomplete" or "conflict".
[[nodiscard]] std::string_view to_string(Verdict verdict) noexcept;

struct CheckResult {
    Verdict verdict = Verdict::solution;
    int size = 0;
    int queens = 0;
    std::uint64_t attack_count = 0;  ///< All the attacking pairs.
    std::vector<Attack> attacks;     ///< The least few of them.
    int blocked_count = 0;           ///< All the queens on blocked squares.
    std::vector<Square> blocked;     ///< The least few of them.
};

inline constexpr std::size_t default_named_faults = 5;

/// Judges a board in linear time, naming at most `named` faults of each kind.
[[nodiscard]] CheckResult check(const Board& board, std::size_t named = default_named_faults);

/// The same for one queen in each row. Throws Error if a column is off the board.
[[nodiscard]] CheckResult check(std::span<const int> columns,
                                std::size_t named = default_named_faults);

/// Why a board is no solution, in a line such as "0,0 and 2,0 share column 0; 3,3 is blocked".
/// `base`, 0 or 1, is the number of the top row and the left column.
[[nodiscard]] std::string describe_faults(const CheckResult& result, int base = 0);

enum class StepKind {
    place,     ///< A queen goes on the square.
    keep,      ///< The row's queen was given, and is safe.
    attacked,  ///< The square is refused because of `attacker`.
    blocked,   ///< The square is refused because it is blocked.
    back,      ///< Nothing is left to try below, so the square's queen comes off.
    solution,  ///< Every row has its queen. The step has no square.
};

/// The enumerator's own name, such as "place".
[[nodiscard]] std::string_view to_string(StepKind kind) noexcept;

struct Step {
    StepKind kind = StepKind::place;
    Square square{};
    std::optional<Square> attacker{};  ///< The least queen that attacks a refused square.
};

/// Takes a step and the board after it. Returns whether to go on.
using OnStep = std::function<bool(const Step& step, const Board& position)>;

/// Runs the textbook search, rows from the top and squares from the left, and reports each step.
/// Throws Error above `max_search_size` rows.
Ending trace(const Board& board, const OnStep& on_step, const std::stop_token& stop = {});

}  // namespace nqueens
