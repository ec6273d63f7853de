#include "common/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "common/log.hpp"
#include "common/output.hpp"
#include "nqueens/error.hpp"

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

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      owned_(path != "-"),
      descriptor_(owned_ ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : STDIN_FILENO) {
    if (descriptor_ < 0) fail_to_read(name_);
    if (isatty(descriptor_) != 0) log_info("Type a board, such as 1 3 0 2, and end with Ctrl-D.");
}

InputFile::~InputFile() {
    if (owned_) close(descriptor_);
}

InputFile::int_type InputFile::underflow() {
    flush_output();
    ssize_t bytes = 0;
    do {
        bytes = read(descriptor_, buffer_.data(), buffer_.size());
    } while (bytes < 0 && errno == EINTR);
    if (bytes < 0) fail_to_read(name_);
    setg(buffer_.data(), buffer_.data(), buffer_.data() + bytes);
    return bytes == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_.front());
}

}  // namespace nqueens::app
