#include "terminal/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "terminal/file_error.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"
#include "terminal/waiting.hpp"

namespace nqueens::app {

InputFile::InputFile(const std::string& path, ReadOptions reading)
    : reading_(std::move(reading)),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    reading_.name = path == "-" ? "<stdin>" : path;
    if (descriptor_ < 0) fail_to("read", reading_.name);
    if (struct stat status{}; fstat(descriptor_, &status) == 0 && S_ISDIR(status.st_mode)) {
        close(descriptor_);
        throw Error(ErrorCode::bad_input,
                    "cannot read " + reading_.name + ": it is a folder; name the files in it");
    }
    if (log_level() == LogLevel::verbose) {
        reading_.on_passed_over = [name = reading_.name](std::uint64_t line,
                                                         std::string_view text) {
            log_detail(name + ":" + std::to_string(line) + ": passed over " + std::string(text));
        };
    }
    if (isatty(descriptor_) != 0) log_info("Type a board, such as 1 3 0 2, and end with Ctrl-D.");
}

InputFile::~InputFile() { close(descriptor_); }

InputFile::int_type InputFile::underflow() {
    flush_output();
    wait_to_read(descriptor_);
    const ssize_t bytes = TEMP_FAILURE_RETRY(read(descriptor_, buffer_.data(), buffer_.size()));
    if (bytes < 0) fail_to("read", reading_.name);
    setg(buffer_.data(), buffer_.data(), buffer_.data() + bytes);
    return bytes == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_.front());
}

}  // namespace nqueens::app
