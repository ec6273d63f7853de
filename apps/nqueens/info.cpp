#include "commands.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::app {
namespace {

struct InfoCommand {
    bool kernels_only = false;
    std::string format;

    Options options() {
        return {
            flag("--kernels", "Print only the kernels that run here, fastest first", kernels_only),
            format_option(format, {"plain", "json"})};
    }

    [[nodiscard]] ExitCode run() const {
        const Words kernels = available_kernels();
        std::vector<Record> devices;
        std::string listed;
        for (const auto& [number, name, is_gpu, bytes] :
             format == "json" || !kernels_only ? available_devices() : std::vector<DeviceInfo>()) {
            devices.push_back(
                {{"number", number}, {"name", name}, {"gpu", is_gpu}, {"memory_bytes", bytes}});
            listed += fmt::format("{:10}{}: {} ({}{})\n", number == 0 ? "devices:" : "", number,
                                  printable(name), is_gpu ? "GPU, " : "", describe_bytes(bytes));
        }
        if (format == "json") {
            print_record({{"version", version()},
                          {"compiler", compiler()},
                          {"cpu", cpu_name()},
                          {"kernels", kernels},
                          {"cores", usable_cores()},
                          {"cores_from", usable_cores_source()},
                          {"memory_bytes", usable_memory_bytes()},
                          {"plans", available_plans()},
                          {"devices", devices}});
        } else if (kernels_only) {
            print(fmt::format("{}\n", fmt::join(kernels, "\n")));
        } else {
            print(fmt::format(
                "version:  {}\ncompiler: {}\ncpu:      {}\nkernels:  {}\ncores:    {}\n"
                "  set by: {}\nmemory:   {}\nplans:    {}\n",
                version(), compiler(), cpu_name(), fmt::join(kernels, " "), usable_cores(),
                usable_cores_source(), describe_bytes(usable_memory_bytes()),
                fmt::join(available_plans(), " ")));
            print(devices.empty() ? "devices:  none\n" : listed);
        }
        return ExitCode::done;
    }
};

}  // namespace

Command info_command() {
    return make_command<InfoCommand>(
        "info", "Show the version, kernels, plans and devices, and the usable cores and memory",
        {"nqueens info", "nqueens info --kernels"});
}

}  // namespace nqueens::app
