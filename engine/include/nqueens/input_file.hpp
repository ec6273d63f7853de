#pragma once

#include <functional>
#include <istream>
#include <stop_token>
#include <string>
#include <vector>

#include "nqueens/notation.hpp"

namespace nqueens {

struct InputOptions {
    /// How to read the boards. Each file's own name takes the place of `name`.
    ReadOptions reading{};
    /// Called before waiting for a silent pipe or terminal, and twenty times a second meanwhile:
    /// the time to flush an output. What it throws ends the wait, and reaches whoever is reading.
    std::function<void()> on_wait{};
    /// Hears of each line that is passed over, as "FILE:LINE: passed over ...".
    std::function<void(const std::string&)> on_detail{};
    /// Ends the reading with an Error, within a buffer's length or a twentieth of a second.
    std::stop_token stop{};
};

/// A file to read boards from, where "-" is standard input. It hands on what a pipe has so far, so
/// each board can be answered as it comes. Throws Error if it cannot be opened or read.
class InputFile : private std::streambuf {
  public:
    explicit InputFile(const std::string& path, InputOptions options = {});
    ~InputFile() override;
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    [[nodiscard]] std::istream& stream() { return stream_; }
    /// The options to read it with, whose name is the path or "<stdin>".
    [[nodiscard]] const ReadOptions& reading() const { return options_.reading; }

  private:
    int_type underflow() override;

    InputOptions options_;
    int descriptor_;
    std::vector<char> buffer_ = std::vector<char>(65536);
    std::istream stream_{this};
};

/// Whether what is written to `output` would be read from `input`, by whatever name, link or
/// descriptor, even if the file does not exist yet. On a terminal or a socket, it would not.
[[nodiscard]] bool writes_into(const std::string& output, const std::string& input);

/// By its name or by its start; a results file counts as one. A ledger may be read without being
/// named, as one of its folder.
[[nodiscard]] bool is_ledger_file(const std::string& name);

}  // namespace nqueens
