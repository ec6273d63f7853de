// What built the library, and what it runs on.

#include <sys/utsname.h>

#include <fstream>

#include "base/descriptors.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {

std::string_view version() noexcept { return NQUEENS_VERSION; }

std::string_view compiler() noexcept { return NQUEENS_COMPILER; }

std::string cpu_name() {
    std::ifstream cpuinfo = open_to_read("/proc/cpuinfo");
    for (std::string line; std::getline(cpuinfo, line);) {
        const std::size_t colon = line.find(": ");
        if (line.starts_with("model name") && colon != std::string::npos) {
            return line.substr(colon + 2);
        }
    }
    utsname system{};
    return uname(&system) == 0 ? system.machine : "unknown";
}

}  // namespace nqueens
