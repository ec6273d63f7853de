#include "terminal/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "terminal/log.hpp"
#include "terminal/output.hpp"

namespace nqueens::app {
namespace {

[[noreturn]] void fail_to_read(const std::string& name) {
    const int cause = errno;
    const bool is_wrong_name =
        cause == ENOENT || cause == EISDIR || cause == ENOTDIR || cause == ENAMETOOLONG;
    throw Error(is_wrong_name ? ErrorCode::bad_input : ErrorCode::system,
                fmt::format("cannot read {}: {}", name, std::generic_category().message(cause)));
}

}  // namespace

InputFile::InputFile(const std::string& path, ReadOptions reading)
    : reading_(std::move(reading)),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    reading_.name = path == "-" ? "<stdin>" : path;
    if (descriptor_ < 0) fail_to_read(reading_.name);
    if (isatty(descriptor_) != 0) log_info("Type a board, such as 1 3 0 2, and end with Ctrl-D.");
}

InputFile::~InputFile() { close(descriptor_); }

InputFile::int_type InputFile::underflow() {
    flush_output();
    const ssize_t bytes = TEMP_FAILURE_RETRY(read(descriptor_, buffer_.data(), buffer_.size()));
    if (bytes < 0) fail_to_read(reading_.name);
    setg(buffer_.data(), buffer_.data(), buffer_.data() + bytes);
    return bytes == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_.front());
}

}  // namespace nqueens::app
