#include "ledger/descriptor.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/descriptors.hpp"
#include "base/refuse.hpp"

namespace nqueens::ledger {
namespace {

/// A lock on every byte, held by the open file as flock's is. False only if another holds one.
bool lock_bytes([[maybe_unused]] int descriptor, [[maybe_unused]] short type) {
#ifdef F_OFD_SETLK
    struct flock whole {};
    whole.l_type = type;
    return fcntl(descriptor, F_OFD_SETLK, &whole) == 0 || (errno != EAGAIN && errno != EACCES);
#else
    return true;
#endif
}

}  // namespace

void fail_with_errno(std::string_view action, const std::filesystem::path& path) {
    const int cause = errno;
    const bool is_wrong_name = cause == ENOENT || cause == ENOTDIR || cause == ENAMETOOLONG;
    const bool is_full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    throw_error(is_wrong_name ? ErrorCode::bad_input : ErrorCode::system, "cannot {} {}: {}{}",
                action, path.string(), std::generic_category().message(cause),
                is_wrong_name ? "; check the path"
                : is_full     ? "; what is recorded is good, so make room and resume"
                              : "");
}

void require_regular_file(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path, ignored);
    if (!exists(status) || is_regular_file(status)) return;
    refuse("{} is {}; name a regular file", path.string(),
           is_directory(status) ? "a folder" : "a pipe or a device");
}

Descriptor::Descriptor(const std::filesystem::path& path, int flags) {
    reserve_standard_descriptors();
    number_ = open(path.c_str(), flags | O_CLOEXEC, 0666);
}

Descriptor Descriptor::unique(std::string& pattern) {
    reserve_standard_descriptors();
    constexpr std::string_view blanks = "XXXXXX";
    const auto suffix = static_cast<int>(pattern.size() - pattern.rfind(blanks) - blanks.size());
    Descriptor made;
    made.number_ = mkostemps(pattern.data(), suffix, O_APPEND | O_CLOEXEC);
    return made;
}

Descriptor::~Descriptor() {
    // A forked child shares the locks, and would keep them if the file were merely closed.
    if (is_locked_) {
        flock(number_, LOCK_UN);
        lock_bytes(number_, F_UNLCK);
    }
    if (is_open()) close(number_);
}

bool Descriptor::is_named(const std::filesystem::path& path) const {
    struct stat held {};
    struct stat named {};
    return fstat(number_, &held) == 0 && stat(path.c_str(), &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

std::string Descriptor::bytes_at(std::uint64_t offset, std::size_t count) const {
    std::string bytes(count, ' ');
    const ssize_t got = pread(number_, bytes.data(), count, static_cast<off_t>(offset));
    bytes.resize(std::max<ssize_t>(got, 0));
    return bytes;
}

std::size_t Descriptor::write_all(std::string_view text) const {
    std::size_t written = 0;
    while (written < text.size()) {
        const ssize_t count = write(number_, text.data() + written, text.size() - written);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) break;
        written += count;
    }
    return written;
}

// Two kinds are taken. A count of release 1.0.0 sees only flock, and on GPFS only a lock on bytes
// reaches other nodes.
bool Descriptor::lock(bool to_write) {
    is_locked_ = true;
    if (!lock_bytes(number_, to_write ? F_WRLCK : F_RDLCK)) {
        errno = EWOULDBLOCK;
        return false;
    }
    // NFS gives an exclusive lock only to a writer.
    const int kind = (to_write ? LOCK_EX : LOCK_SH) | LOCK_NB;
    if (flock(number_, kind) == 0) return true;
    // SMB makes the one kind out of the other, so what is in the way may be the lock just taken.
    lock_bytes(number_, F_UNLCK);
    return flock(number_, kind) == 0;
}

}  // namespace nqueens::ledger
