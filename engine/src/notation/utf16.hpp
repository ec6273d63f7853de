#pragma once

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <string>
#include <string_view>

#include "nqueens/error.hpp"

namespace nqueens::notation {

/// Turns UTF-16 into UTF-8, however its bytes are cut into pieces.
class Utf16Decoder {
  public:
    explicit Utf16Decoder(bool little_endian)
        : converter_(iconv_open("UTF-8", little_endian ? "UTF-16LE" : "UTF-16BE")) {
        if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
            throw Error(ErrorCode::system, "this system cannot read UTF-16; save as UTF-8");
        }
    }
    ~Utf16Decoder() { iconv_close(converter_); }
    Utf16Decoder(const Utf16Decoder&) = delete;
    Utf16Decoder& operator=(const Utf16Decoder&) = delete;

    /// All that can be decoded so far. An empty piece says that the input has ended.
    [[nodiscard]] std::string decode(std::string_view piece) {
        pending_ += piece;
        std::string utf8(2 * pending_.size(), '\0');
        char* from = pending_.data();
        char* to = utf8.data();
        std::size_t left = pending_.size();
        std::size_t room = utf8.size();
        const bool halted = iconv(converter_, &from, &left, &to, &room) == std::size_t(-1);
        broken_ = halted && (errno != EINVAL || piece.empty());
        pending_.erase(0, pending_.size() - left);
        utf8.resize(utf8.size() - room);
        return utf8;
    }

    /// Whether what follows the decoded text is not UTF-16.
    [[nodiscard]] bool is_broken() const { return broken_; }

  private:
    iconv_t converter_;
    std::string pending_;
    bool broken_ = false;
};

}  // namespace nqueens::notation
