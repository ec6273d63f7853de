// nqueens._core, whose types are in _core.pyi.

#include <unistd.h>

#include <future>
#include <memory>
#include <set>
#include <system_error>

#include "casters.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/values.hpp"
#include "work.hpp"

namespace py = pybind11;

namespace nqueens::python {
namespace {

/// As py::gil_scoped_release, which aborts the process if it ends while a daemon thread waits.
void without_the_gil(const std::function<void()>& action) {
    PyThreadState* const state = PyEval_SaveThread();
    std::exception_ptr failure;
    try {
        action();
    } catch (...) {
        failure = std::current_exception();
    }
    try {
        PyEval_RestoreThread(state);
    } catch (...) {
        // Python is unwinding this thread, whose objects must not be released without the GIL.
        for (;;) pause();
    }
    if (failure) std::rethrow_exception(failure);
}

/// The jobs whose threads are in this process. The GIL guards it.
std::set<Job*> running;

/// Python's hold on a Job. A fork copies the job and not its threads, so the child leaves it be.
class Handle {
  public:
    Handle(Work work, std::optional<double> seconds) : job_(new Job(std::move(work), seconds)) {
        running.insert(job_);
    }
    ~Handle() {
        if (running.erase(job_) > 0) delete job_;
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    void feed(const Board& board, const std::string& name) { job().feed({{board, name}}); }
    void feed_no_more() { job().feed(std::nullopt); }

    py::tuple take(double seconds) {
        Job& own = job();
        if (seconds > 0) without_the_gil([&] { own.wait(seconds); });
        const News news = own.take();
        py::object progress = py::none();
        if (const auto& at = news.progress)
            progress = py::make_tuple(at->fraction, at->elapsed_seconds, at->seconds_left);
        // py::bytes would turn a MemoryError into a RuntimeError.
        const auto columns = py::reinterpret_steal<py::object>(PyBytes_FromStringAndSize(
            reinterpret_cast<const char*>(news.columns.data()), news.columns.size() * sizeof(int)));
        if (!columns) throw py::error_already_set();
        py::list boards;
        for (const BoardEntry& entry : news.boards)
            boards.append(py::make_tuple(entry.board, entry.line, entry.id));
        return py::make_tuple(progress, news.warnings, news.counts, news.solutions, columns, boards,
                              news.has_ended, news.is_cut_short);
    }

    void close() {
        if (!running.contains(job_)) return;
        without_the_gil([this] { job_->halt(); });
        running.erase(job_);
        std::unique_ptr<Job>(std::exchange(job_, nullptr))->rethrow();
    }

  private:
    Job& job() {
        if (running.contains(job_)) return *job_;
        throw Error(ErrorCode::bad_input,
                    "work that began before a fork cannot go on in the child");
    }

    Job* job_;
};

template <class... Arguments>
auto started(Work (*prepare)(Arguments...)) {
    return [prepare](Arguments... all) {
        const Keywords& given = std::get<const Keywords&>(std::forward_as_tuple(all...));
        const auto seconds = given.attr("get")("time_limit").template cast<std::optional<double>>();
        return std::make_unique<Handle>(prepare(all...), seconds);
    };
}

void raise(const char* kind, const std::string& message) {
    const py::object type = py::module_::import("nqueens._errors").attr(kind);
    PyErr_SetString(type.ptr(), printable(message).c_str());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 sets the signature.
void translate(std::exception_ptr failure) try {
    if (failure) std::rethrow_exception(failure);
} catch (const Error& error) {
    raise(error.reason() == Reason::missing_file ? "MissingFileError"
          : error.code() == ErrorCode::bad_input ? "ValueError"
          : error.code() == ErrorCode::system    ? "OSError"
                                                 : "MismatchError",
          error.what());
} catch (const std::system_error& error) {
    raise("OSError", error.what());
} catch (const GaveUp&) {
    raise("TimeoutError", "the search gave up; it is not known whether there is a solution");
}

py::tuple judgement(CheckResult result) {
    py::list attacks;
    for (const auto& [first, second, line] : result.attacks)
        attacks.append(py::make_tuple(first, second, to_string(line)));
    const py::object blocked = py::cast(result.blocked);
    result.attacks.resize(std::min(result.attacks.size(), default_named_faults));
    result.blocked.resize(std::min(result.blocked.size(), default_named_faults));
    return py::make_tuple(to_string(result.verdict), describe_faults(result), attacks,
                          result.attack_count, blocked, result.blocked_count);
}

py::tuple judge_board(const Board& board, std::size_t named) {
    CheckResult result;
    without_the_gil([&] { result = check(board, named); });
    return judgement(result);
}

void heed_signals() {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

/// The columns come as C ints, in pieces of bytes, between which Ctrl-C is heard.
py::tuple judge_columns(const std::vector<std::string_view>& pieces, std::size_t named) {
    Columns columns;
    columns.reserve(pieces.size() * pieces.at(0).size() / sizeof(int));
    for (const std::string_view bytes : pieces) {
        const auto* const first = reinterpret_cast<const int*>(bytes.data());
        columns.insert(columns.end(), first, first + bytes.size() / sizeof(int));
        heed_signals();
    }
    // A check cannot be stopped. So a long one gets a thread, which Ctrl-C leaves to end by itself.
    const bool is_long = columns.size() > 1'000'000;
    std::packaged_task task([own = std::move(columns), named] { return check(own, named); });
    std::future<CheckResult> result = task.get_future();
    is_long ? std::thread(std::move(task)).detach() : without_the_gil(std::ref(task));
    using namespace std::chrono_literals;
    while (result.wait_for(0s) != std::future_status::ready) {
        without_the_gil([&] { result.wait_for(50ms); });
        heed_signals();
    }
    return judgement(result.get());
}

}  // namespace
}  // namespace nqueens::python

PYBIND11_MODULE(_core, core) {
    using namespace nqueens;
    using namespace nqueens::python;

    py::register_local_exception_translator(translate);
    // Threads that outlived Python would meet the library's statics as they are destroyed.
    Py_AtExit([] { std::ranges::for_each(running, &Job::halt); });
    py::module_::import("os").attr("register_at_fork")(
        py::arg("after_in_child") = py::cpp_function([] {
            is_kept_to_one_thread = is_kept_to_one_thread || !running.empty();
            running.clear();
        }));

    py::class_<Handle>(core, "Job", py::module_local())
        .def("feed", &Handle::feed)
        .def("feed_no_more", &Handle::feed_no_more)
        .def("take", &Handle::take)
        .def("close", &Handle::close);

    core.def("count", started(counting));
    core.def("count_each", started(counting_each));
    core.def("by_square", started(counting_by_square));
    core.def("iter_solutions", started(listing));
    core.def("solutions", started(listing_all));
    core.def("sample", started(sampling));
    core.def("solve", started(solving));
    core.def("solve_empty", started(solving_empty));
    core.def("read_boards", started(reading));

    core.def("check", judge_board);
    core.def("check_columns", judge_columns);
    core.def("in_order", [](const Board& board) { return board; });
    core.def("draw", [](const Board& board) { return draw(board); });
    core.def("svg", [](const Board& board) { return to_string(board, Notation::svg); });
    core.def("parse_seconds", parse_seconds);
    core.def("parse_bytes", parse_bytes);
    core.attr("max_board_size") = Board::max_size;
    core.attr("max_columns_size") = max_columns_size;
    core.attr("version") = version();
}
