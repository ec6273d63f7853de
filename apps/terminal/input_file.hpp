#pragma once

#include <istream>
#include <streambuf>
#include <string>
#include <vector>

#include "nqueens/notation.hpp"

namespace nqueens::app {

/// A file to read boards from, where "-" is standard input. A failed read throws Error.
/// It flushes standard output before it waits, so that each board of a slow pipe is answered.
/// A wait that a stop cuts off throws Interrupted.
class InputFile : private std::streambuf {
  public:
    InputFile(const std::string& path, ReadOptions reading);
    ~InputFile() override;
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    [[nodiscard]] std::istream& stream() { return stream_; }
    /// The options as given, with the path or "<stdin>" for a name.
    [[nodiscard]] const ReadOptions& reading() const { return reading_; }

  private:
    int_type underflow() override;

    ReadOptions reading_;
    int descriptor_;
    std::vector<char> buffer_ = std::vector<char>(65536);
    std::istream stream_{this};
};

}  // namespace nqueens::app
