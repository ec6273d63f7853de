#include "work.hpp"

#include <algorithm>
#include <array>

#include "nqueens/by_square.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/sample.hpp"
#include "nqueens/values.hpp"

namespace nqueens::python {
namespace {

template <class Value>
Value get(const Keywords& given, const char* name, Value otherwise = {}) {
    return given.contains(name) ? given[name].cast<Value>() : otherwise;
}

/// The one of `choices` that has the name that was given.
template <class Choice, std::size_t Size>
std::optional<Choice> choice(const Keywords& given, const char* name,
                             const std::array<Choice, Size>& choices, const auto& name_of) {
    if (!given.contains(name)) return std::nullopt;
    const auto wanted = given[name].cast<std::string>();
    std::string names;
    for (const Choice each : choices) {
        if (name_of(each) == wanted) return each;
        names += (names.empty() ? "" : ", ") + std::string(name_of(each));
    }
    throw Error(ErrorCode::bad_input, name + (" cannot be '" + wanted + "'; use one of " + names));
}

constexpr auto own_name = [](auto each) { return to_string(each); };

Symmetry turn_in(const Keywords& given) {
    const auto name_of = [](Symmetry turn) {
        return std::string_view(turn == Symmetry::half_turn ? "half" : "quarter");
    };
    const std::array turns{Symmetry::half_turn, Symmetry::quarter_turn};
    return choice(given, "symmetric", turns, name_of).value_or(Symmetry::identity);
}

std::optional<int> threads_in(const Keywords& given) {
    const auto threads = threads_or_environment(get<std::optional<int>>(given, "threads"));
    return is_kept_to_one_thread ? std::min(threads.value_or(1), 1) : threads;
}

CountOptions count_options(const Keywords& given) {
    const std::array methods{Method::automatic, Method::backtrack, Method::split, Method::sparse};
    return {.method = choice(given, "method", methods, own_name).value_or(Method::automatic),
            .kernel = get<std::string>(given, "kernel"),
            .threads = threads_in(given),
            .max_memory_bytes = get<std::optional<std::uint64_t>>(given, "max_memory"),
            .unique = get<bool>(given, "unique"),
            .verify = get<bool>(given, "verify"),
            .ledger = get<std::string>(given, "ledger"),
            .skip_damaged = get<bool>(given, "skip_damaged"),
            .plan = get<std::string>(given, "plan"),
            .symmetric = turn_in(given),
            .device = get<std::string>(given, "device", "cpu")};
}

ListOptions list_options(const Keywords& given) {
    return {.threads = threads_in(given),
            .unique = get<bool>(given, "unique"),
            .skip = get<Total>(given, "skip"),
            .symmetric = turn_in(given),
            .kernel = get<std::string>(given, "kernel")};
}

/// `options`, with the job's stop and callbacks. Reports cost a thread, so only if they are wanted.
template <class Options>
Options tied_to(Job& job, Options options, bool reports) {
    options.stop = job.stop();
    if constexpr (requires { options.on_warning; })
        options.on_warning = [&job](const std::string& message) { job.warn(message); };
    if (reports) options.on_progress = [&job](const Progress& progress) { job.report(progress); };
    return options;
}

std::optional<Total> answer_of(const CountResult& result) {
    return result.classes ? result.classes->unique() : result.total;
}

/// How many of the board's solutions an array may hold.
std::uint64_t room_for(const Board& board, const Keywords& given) {
    return get(given, "max_memory", default_memory_bytes()) / std::max(board.size(), 1);
}

[[noreturn]] void refuse_array(std::uint64_t room, const std::string& mend) {
    throw Error(ErrorCode::bad_input, "the result cannot fit, as max_memory holds only " +
                                          std::to_string(room) + " such solutions; " + mend);
}

void conclude(Job& job, const SolveResult& result) {
    if (result.outcome == Outcome::gave_up) throw GaveUp{};
    if (result.outcome != Outcome::solved) return;
    // In pieces, as Python cannot hear Ctrl-C during one.
    constexpr std::size_t piece = 1 << 16;
    const std::span all(result.columns);
    for (std::size_t at = 0; at <= all.size(); at += piece)
        job.add(all.subspan(at, std::min(piece, all.size() - at)));
}

}  // namespace

Work counting(const Board& board, const Keywords& given) {
    CountOptions options = count_options(given);
    // Up to this size a count is over before a second thread has started.
    constexpr int most_rows_alone = 10;
    if (!options.threads && board.size() <= most_rows_alone) options.threads = 1;
    return [board, options, reports = given.contains("progress")](Job& job) {
        job.add(answer_of(count(board, tied_to(job, options, reports))));
    };
}

Work counting_each(const Keywords& given) {
    BatchOptions batch{.seconds_each = get<std::optional<double>>(given, "time_limit_each"),
                       .results = get<std::string>(given, "results")};
    return [batch, options = count_options(given),
            reports = given.contains("progress")](Job& job) mutable {
        const auto on_result = [&job](const BoardEntry& entry, const CountResult& result) {
            if (entry.error)
                throw Error(entry.error->code(), entry.name + ": " + entry.error->what());
            job.add(answer_of(result));
        };
        batch.on_warning = [&job](const std::string& message) { job.warn(message); };
        count_each([&job] { return job.next_board(); }, on_result, tied_to(job, options, reports),
                   batch);
    };
}

Work counting_by_square(const Board& board, const Keywords& given) {
    return [board, options = count_options(given), reports = given.contains("progress")](Job& job) {
        const BySquareResult result = count_by_square(board, tied_to(job, options, reports));
        job.add(result.count.total);
        for (const std::vector<Total>& row : result.by_square) {
            for (const Total through : row) job.add(through);
        }
    };
}

Work listing(const Board& board, const Keywords& given) {
    ListOptions options = list_options(given);
    // A listing that is stopped from the start only refuses what is wrong with it.
    std::stop_source stopped;
    stopped.request_stop();
    options.stop = stopped.get_token();
    list(
        board, [](std::span<const int>) { return false; }, options);
    return [board, options, reports = given.contains("progress"),
            left = get(given, "limit", UINT64_MAX)](Job& job) mutable {
        const auto on_solution = [&](std::span<const int> columns) {
            job.add(columns);
            return --left > 0;
        };
        if (left > 0) list(board, on_solution, tied_to(job, options, reports));
    };
}

Work listing_all(const Board& board, const Keywords& given) {
    const std::uint64_t room = room_for(board, given);
    Work work = listing(board, given);
    if (get(given, "limit", UINT64_MAX) <= room) return work;
    CountOptions counting = count_options(given);
    counting.max_memory_bytes.reset();
    return [board, room, work, counting, options = list_options(given)](Job& job) {
        const auto is_counted_above = [&] {
            const Total all = answer_of(count(board, tied_to(job, counting, false))).value_or(0);
            return all - std::min(all, options.skip) > room;
        };
        if (surely_lists_more(board, room, options) || is_counted_above())
            refuse_array(room, "use iter_solutions, or give a limit");
        work(job);
    };
}

Work sampling(const Board& board, const Keywords& given) {
    const SampleOptions options{.limit = get<std::uint64_t>(given, "limit"),
                                .kernel = get<std::string>(given, "kernel"),
                                .threads = threads_in(given)};
    if (const std::uint64_t room = room_for(board, given); options.limit > room)
        refuse_array(room, "draw fewer at a time");
    return [board, options, seed = get<std::uint64_t>(given, "seed"),
            reports = given.contains("progress")](Job& job) {
        const auto on_solution = [&job](std::span<const int> columns) {
            job.add(columns);
            return true;
        };
        sample(board, seed, on_solution, tied_to(job, options, reports));
    };
}

Work solving(const Board& board, const Keywords& given) {
    return [board, threads = threads_in(given)](Job& job) {
        conclude(job, solve(board, {.threads = threads, .stop = job.stop()}));
    };
}

Work solving_empty(int size, const Keywords& given) {
    return [size, threads = threads_in(given)](Job& job) {
        conclude(job, solve(size, {.threads = threads, .stop = job.stop()}));
    };
}

Work reading(const std::string& path, const Keywords& given) {
    const ReadOptions options{
        .base = get<std::optional<int>>(given, "base"),
        .form = choice(given, "from_", all_board_forms, own_name),
        .queen_mark = get<std::string>(given, "queen_mark"),
        .block_mark = get<std::string>(given, "block_mark"),
        .purpose = get<bool>(given, "answers") ? Purpose::answer : Purpose::puzzle,
        .ignore = get<std::vector<std::string>>(given, "ignore")};
    return [path, options](Job& job) {
        const NextBoard next = read_files({path}, {.reading = options, .stop = job.stop()});
        while (std::optional<BoardEntry> entry = next()) {
            if (entry->error) throw Error(*entry->error);
            job.add(std::move(*entry));
        }
    };
}

}  // namespace nqueens::python
