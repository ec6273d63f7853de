#pragma once

#include <array>
#include <istream>
#include <streambuf>
#include <string>

namespace nqueens::app {

/// A file to read boards from, where "-" is standard input. A failed read throws Error.
/// It flushes standard output before it waits, so that each board of a slow pipe is answered.
class InputFile : private std::streambuf {
  public:
    explicit InputFile(const std::string& path);
    ~InputFile() override;
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    [[nodiscard]] std::istream& stream() { return stream_; }
    /// The path, or "<stdin>".
    [[nodiscard]] const std::string& name() const { return name_; }

  private:
    int_type underflow() override;

    std::string name_;
    bool owned_;
    int descriptor_;
    std::array<char, 65536> buffer_{};
    std::istream stream_{this};
};

}  // namespace nqueens::app
