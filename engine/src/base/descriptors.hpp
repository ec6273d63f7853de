#pragma once

#include <filesystem>
#include <fstream>

namespace nqueens {

/// Call this before opening any file. A program started with standard error closed would open its
/// next file as descriptor 2, and then write its messages into it. So each of 0, 1 and 2 that is
/// closed is filled, for good, with something that can be neither read nor written. Moving a file
/// up after opening it would leave a moment for another thread to write.
void reserve_standard_descriptors() noexcept;

[[nodiscard]] inline std::ifstream open_to_read(const std::filesystem::path& path) {
    reserve_standard_descriptors();
    return std::ifstream(path, std::ios::binary);
}

}  // namespace nqueens
