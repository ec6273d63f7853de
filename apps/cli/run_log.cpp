#include "cli/run_log.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "cli/values.hpp"
#include "nqueens/machine.hpp"
#include "terminal/log.hpp"
#include "terminal/progress_bar.hpp"
#include "terminal/words.hpp"

namespace nqueens::app {
namespace {

namespace fs = std::filesystem;

const auto run_began = std::chrono::steady_clock::now();
std::optional<std::string> log_path;
std::string arguments_as_typed;
std::atomic<bool> start_is_logged = false;
std::atomic<bool> end_is_logged = false;

/// Also for files that do not exist yet.
bool are_one_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    const fs::path whole = fs::weakly_canonical(fs::absolute(a, ignored), ignored);
    return fs::equivalent(a, b, ignored) ||
           (!whole.empty() && whole == fs::weakly_canonical(fs::absolute(b, ignored), ignored));
}

bool is_ledger(const fs::path& path) {
    if (path.extension() == ".ledger") return true;
    std::error_code ignored;
    std::array<char, 32> start{};
    if (fs::is_regular_file(path, ignored))
        std::ifstream(path).read(start.data(), start.size() - 1);
    return std::string_view(start.data()).starts_with(R"({"format":"nqueens-ledger")");
}

void log_start_with(const std::string& how) {
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    log_timed(fmt::format("start: host {}, process {}, release {}, {}; {}", host.data(), getpid(),
                          version(), how, arguments_as_typed));
}

}  // namespace

Option log_file_option() {
    return {"--log-file", "FILE", "Append the log to this file too, with times",
            [](const std::string& text) {
                if (text == "-") refuse("the log is a file; for standard error, use --progress");
                log_path = parse_name(text);
            }};
}

void open_logs(const Words& arguments, const Words& files) {
    arguments_as_typed = fmt::to_string(fmt::join(arguments, " "));
    time_forced_progress();
    if (!log_path) return;
    bool is_taken = is_ledger(*log_path);
    for (const std::string& file : files) is_taken = is_taken || are_one_file(*log_path, file);
    if (is_taken) {
        refuse(
            "--log-file: {} is a ledger or an input, which a log would damage; name another file",
            *log_path);
    }
    open_log_file(*log_path);
}

void log_start(const CountStart& start, std::optional<Shard> shard) {
    start_is_logged = true;
    if (!has_timed_log()) return;
    log_start_with(fmt::format("kernel {}, plan {}, shard {}, threads {}, memory {}", start.kernel,
                               start.plan, to_string(shard.value_or(Shard())), start.threads,
                               describe_bytes(start.memory_bytes)));
}

void log_start() {
    if (start_is_logged.exchange(true) || !has_timed_log()) return;
    log_start_with(fmt::format("fastest kernel {}, usable cores {}, usable memory {}",
                               available_kernels().front(), usable_cores(),
                               describe_bytes(usable_memory_bytes())));
}

void log_end(const std::string& how) {
    if (end_is_logged.exchange(true)) return;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - run_began;
    log_timed(fmt::format("end: {}, after {}", how, describe_seconds(elapsed.count())));
}

}  // namespace nqueens::app
