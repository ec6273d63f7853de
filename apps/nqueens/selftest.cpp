#include "nqueens/selftest.hpp"

#include "commands.hpp"

namespace nqueens::app {
namespace {

struct SelfTestCommand {
    std::string format, device = "cpu";

    Options options() { return {format_option(format, {"plain", "json"}), device_option(device)}; }

    [[nodiscard]] ExitCode run() const {
        const auto print_check = [this](const SelfCheck& check) {
            const bool passed = check.failure.empty();
            if (format == "json") {
                print_record({{"check", check.name},
                              {"passed", passed},
                              {"failure", passed ? Value() : check.failure}});
            } else {
                print(passed ? fmt::format("ok      {}\n", check.name)
                             : fmt::format("FAILED  {}: {}\n", check.name, check.failure));
            }
            flush_output();
        };
        if (selftest(print_check, device)) return ExitCode::done;
        log_error("the self-test failed; do not trust counts from this build on this machine");
        return ExitCode::disagreement;
    }
};

}  // namespace

Command selftest_command() {
    return make_command<SelfTestCommand>("selftest", "Prove this build on this processor",
                                         {"nqueens selftest"});
}

}  // namespace nqueens::app
