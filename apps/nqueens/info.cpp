#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "commands.hpp"
#include "common/output.hpp"
#include "common/quantities.hpp"
#include "common/record.hpp"
#include "common/run_options.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::app {
namespace {

struct Arguments {
    bool kernels_only = false;
    std::string format;
};

ExitCode run(const Arguments& arguments) {
    const std::vector<std::string> kernels = available_kernels();
    if (arguments.format == "json") {
        Record record;
        record.text("version", version())
            .text("compiler", compiler())
            .text("cpu", cpu_name())
            .nested("kernels", fmt::format(R"(["{}"])", fmt::join(kernels, R"(",")")))
            .number("cores", usable_cores())
            .number("memory_bytes", usable_memory_bytes());
        print(record.json() + "\n");
    } else if (arguments.kernels_only) {
        print(fmt::format("{}\n", fmt::join(kernels, "\n")));
    } else {
        print(fmt::format(
            "version:  {}\ncompiler: {}\ncpu:      {}\nkernels:  {}\ncores:    {}\nmemory:   {}\n",
            version(), compiler(), cpu_name(), fmt::join(kernels, " "), usable_cores(),
            describe_bytes(usable_memory_bytes())));
    }
    return ExitCode::done;
}

}  // namespace

Command info_command() {
    const auto arguments = std::make_shared<Arguments>();
    return {"info",
            "Show the version, the kernels, and the cores and memory that a count may use",
            {"nqueens info", "nqueens info --kernels"},
            {
                flag("--kernels", "Print only the kernels that run here, fastest first",
                     arguments->kernels_only),
                format_option(arguments->format, {"plain", "json"}),
            },
            [arguments] { return run(*arguments); }};
}

}  // namespace nqueens::app
