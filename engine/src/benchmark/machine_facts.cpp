#include "benchmark/machine_facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <set>

#include "base/descriptors.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::bench {
namespace {

/// The rest of the file's first line that starts with `key`, or nothing.
std::string line_in(const std::filesystem::path& file, std::string_view key = "") {
    std::ifstream in = open_to_read(file);
    for (std::string line; std::getline(in, line);) {
        if (line.starts_with(key)) return line.substr(key.size());
    }
    return "";
}

/// Linux describes each hardware thread, and names those that it shares a core or a cache with.
void add_topology(MachineFacts& facts, const std::filesystem::path& folder) {
    std::set<std::string> sockets;
    std::set<std::string> governors;
    std::map<std::string, int> cores;
    std::map<std::string, std::map<std::string, std::uint64_t>> caches;
    std::error_code missing;
    reserve_standard_descriptors();
    for (const std::filesystem::path& cpu : std::filesystem::directory_iterator(folder, missing)) {
        const std::string core = line_in(cpu / "topology/thread_siblings_list");
        if (core.empty()) continue;
        facts.threads_per_core = std::max(facts.threads_per_core, ++cores[core]);
        sockets.insert(line_in(cpu / "topology/physical_package_id"));
        governors.insert(line_in(cpu / "cpufreq/scaling_governor"));
        for (const std::filesystem::path& cache :
             std::filesystem::directory_iterator(cpu / "cache", missing)) {
            const std::string type = line_in(cache / "type");
            const char* const suffix = type == "Data" ? "d" : type == "Instruction" ? "i" : "";
            if (const auto kib = std::strtoull(line_in(cache / "size").c_str(), nullptr, 10)) {
                caches["L" + line_in(cache / "level") + suffix]
                      [line_in(cache / "shared_cpu_list")] = kib << 10;
            }
        }
    }
    facts.sockets = static_cast<int>(sockets.size());
    facts.cores = static_cast<int>(cores.size());
    governors.erase("");
    facts.governor = fmt::format("{}", fmt::join(governors, ", "));
    for (const auto& [name, instances] : caches) {
        facts.caches.push_back({name, 0, static_cast<int>(instances.size())});
        for (const auto& instance : instances) facts.caches.back().bytes += instance.second;
    }
}

}  // namespace

MachineFacts machine_facts(const std::filesystem::path& root) {
    MachineFacts facts;
    facts.cpu = cpu_name();
    facts.usable_cores = usable_cores();
    facts.memory_bytes =
        static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    add_topology(facts, root / "sys/devices/system/cpu");
    facts.system = line_in(root / "etc/os-release", "PRETTY_NAME=");
    std::erase(facts.system, '"');
    if (utsname name{}; uname(&name) == 0) {
        facts.system += fmt::format("{}{} {} {}", facts.system.empty() ? "" : ", ", name.sysname,
                                    name.release, name.machine);
    }
    return facts;
}

}  // namespace nqueens::bench
