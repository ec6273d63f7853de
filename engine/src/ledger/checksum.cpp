#include "ledger/checksum.hpp"

#include <fmt/format.h>

namespace nqueens::ledger {

std::string checksum(std::string_view first, std::string_view second) {
    constexpr std::uint64_t prime = 0x100000001B3;
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const std::string_view text : {first, second}) {
        for (const unsigned char byte : text) hash = (hash ^ byte) * prime;
    }
    return fmt::format("{:016x}", hash);
}

std::string sealed(std::string_view fingerprint, std::string_view body) {
    return fmt::format(R"({},"check":"{}"}})", body, checksum(fingerprint, body));
}

}  // namespace nqueens::ledger
