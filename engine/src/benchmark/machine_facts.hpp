#pragma once

#include <filesystem>

#include "nqueens/benchmark.hpp"

namespace nqueens::bench {

/// Reads the topology and the system's name from the sys/ and etc/ under `root`.
[[nodiscard]] MachineFacts machine_facts(const std::filesystem::path& root = "/");

}  // namespace nqueens::bench
