#pragma once

#include <filesystem>
#include <fstream>

#include "nqueens/machine.hpp"

namespace nqueens {

[[nodiscard]] inline std::ifstream open_to_read(const std::filesystem::path& path) {
    reserve_standard_descriptors();
    return std::ifstream(path, std::ios::binary);
}

}  // namespace nqueens
