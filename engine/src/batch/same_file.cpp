// Whether an output would damage an input, by whatever name, link or descriptor they go.

#include <sys/stat.h>

#include <array>
#include <filesystem>

#include "base/descriptors.hpp"
#include "nqueens/input_file.hpp"

namespace nqueens {
namespace {

namespace fs = std::filesystem;

/// Where a name leads, also through links to a file that does not exist yet.
fs::path destination(fs::path path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int links = 0; links < most_links && fs::is_symlink(path, ignored); ++links) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

}  // namespace

bool writes_into(const std::string& output, const std::string& input) {
    struct stat from {};
    struct stat to {};
    if (stat(input == "-" ? "/dev/stdin" : input.c_str(), &from) != 0) {
        return !destination(input).empty() && destination(input) == destination(output);
    }
    return stat(output.c_str(), &to) == 0 && to.st_dev == from.st_dev && to.st_ino == from.st_ino &&
           !S_ISCHR(to.st_mode) && !S_ISSOCK(to.st_mode);
}

bool is_ledger_file(const std::string& name) {
    const fs::path path = name;
    if (path.extension() == ".ledger" || destination(path).extension() == ".ledger") return true;
    std::array<char, 32> start{};
    if (std::error_code ignored; fs::is_regular_file(path, ignored))
        open_to_read(path).read(start.data(), start.size() - 1);
    return std::string_view(start.data()).starts_with(R"({"format":"nqueens-)");
}

}  // namespace nqueens
