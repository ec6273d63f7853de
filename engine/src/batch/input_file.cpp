#include "nqueens/input_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/descriptors.hpp"
#include "base/refuse.hpp"

namespace nqueens {
namespace {

/// Throws what errno says. A wrong name is the user's mistake.
[[noreturn]] void fail_to_read(const std::string& name) {
    const int cause = errno;
    const std::string message =
        fmt::format("cannot read {}: {}", name, std::generic_category().message(cause));
    const bool is_wrong_name = cause == ENOENT || cause == ENOTDIR || cause == ENAMETOOLONG;
    throw is_wrong_name ? Error(ErrorCode::bad_input, message, Reason::missing_file)
                        : Error(ErrorCode::system, message);
}

}  // namespace

InputFile::InputFile(const std::string& path, InputOptions options) : options_(std::move(options)) {
    const std::string& name = options_.reading.name = path == "-" ? "<stdin>" : path;
    reserve_standard_descriptors();
    // Without O_NONBLOCK, a named pipe would be waited for here, where nothing can end the wait.
    descriptor_ = path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor_ < 0) fail_to_read(name);
    if (struct stat status{};
        path != "-" && fstat(descriptor_, &status) == 0 && S_ISDIR(status.st_mode)) {
        close(descriptor_);
        refuse("cannot read {}: it is a folder; name the files in it", name);
    }
    if (!options_.on_detail) return;
    options_.reading.on_passed_over = [this](std::uint64_t line, std::string_view text) {
        options_.on_detail(fmt::format("{}:{}: passed over {}", reading().name, line, text));
    };
}

InputFile::~InputFile() { close(descriptor_); }

InputFile::int_type InputFile::underflow() {
    pollfd input{descriptor_, POLLIN, 0};
    for (int milliseconds = 0;; milliseconds = 50) {
        if (options_.stop.stop_requested()) refuse("stopped before the end of {}", reading().name);
        if (poll(&input, 1, milliseconds) > 0) break;
        if (options_.on_wait) options_.on_wait();
    }
    const ssize_t bytes = TEMP_FAILURE_RETRY(read(descriptor_, buffer_.data(), buffer_.size()));
    if (bytes < 0) fail_to_read(reading().name);
    setg(buffer_.data(), buffer_.data(), buffer_.data() + bytes);
    return bytes == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_.front());
}

}  // namespace nqueens
