#include "nqueens/selftest.hpp"

#include <fmt/format.h>

#include <memory>

#include "commands.hpp"
#include "common/log.hpp"
#include "common/output.hpp"
#include "common/record.hpp"
#include "common/run_options.hpp"

namespace nqueens::app {
namespace {

void print_check(const SelfCheck& check, const std::string& format) {
    const bool passed = check.failure.empty();
    if (format == "json") {
        Record record;
        record.text("check", check.name).nested("passed", passed ? "true" : "false");
        if (!passed) record.text("failure", check.failure);
        print(record.json() + "\n");
    } else {
        print(passed ? fmt::format("ok      {}\n", check.name)
                     : fmt::format("FAILED  {}: {}\n", check.name, check.failure));
    }
    flush_output();
}

ExitCode run(const std::string& format) {
    if (selftest([&](const SelfCheck& check) { print_check(check, format); }))
        return ExitCode::done;
    log_error("the self-test failed; do not trust counts from this build on this machine");
    return ExitCode::disagreement;
}

}  // namespace

Command selftest_command() {
    const auto format = std::make_shared<std::string>();
    return {"selftest",
            "Prove this build on this processor",
            {"nqueens selftest"},
            {format_option(*format, {"plain", "json"})},
            [format] { return run(*format); }};
}

}  // namespace nqueens::app
