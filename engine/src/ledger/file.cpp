#include "ledger/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>
#include <tuple>

#include "base/refuse.hpp"

namespace nqueens::ledger {
namespace {

namespace fs = std::filesystem;

/// How much of `text` was written. If not all, errno says why.
std::size_t write_all(int descriptor, std::string_view text) {
    std::size_t written = 0;
    while (written < text.size()) {
        const ssize_t count = write(descriptor, text.data() + written, text.size() - written);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) break;
        written += count;
    }
    return written;
}

[[noreturn]] void refuse_as_in_use(const fs::path& path) {
    refuse(Reason::ledger_in_use,
           "{} is in use by another count; wait for it, or give each count a ledger of its own",
           path.string());
}

}  // namespace

void fail_with_errno(std::string_view action, const fs::path& path) {
    const int cause = errno;
    const bool is_wrong_name = cause == ENOENT || cause == ENOTDIR || cause == ENAMETOOLONG;
    const bool is_full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    throw Error(is_wrong_name ? ErrorCode::bad_input : ErrorCode::system,
                fmt::format("cannot {} {}: {}{}", action, path.string(),
                            std::generic_category().message(cause),
                            is_wrong_name ? "; check the path"
                            : is_full     ? "; what is recorded is good, so make room and resume"
                                          : ""));
}

void require_regular_file(const fs::path& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (!fs::exists(status) || fs::is_regular_file(status)) return;
    refuse("{} is {}, not a ledger; name a regular file", path.string(),
           fs::is_directory(status) ? "a folder" : "a pipe or a device");
}

File::Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

File::File(fs::path path) : path_(std::move(path)) {
    require_regular_file(path_);
    if (access(path_.c_str(), F_OK) == 0 || errno != ENOENT) open_and_lock(0);
}

void File::open_and_lock(int extra_flags) {
    descriptor_ =
        Descriptor(open(path_.c_str(), O_RDWR | O_APPEND | O_CLOEXEC | extra_flags, 0666));
    if (!exists() && extra_flags == 0 && (errno == EACCES || errno == EROFS || errno == EPERM)) {
        write_errno_ = errno;
        descriptor_ = Descriptor(open(path_.c_str(), O_RDONLY | O_CLOEXEC));
    }
    if (!exists()) fail_with_errno(extra_flags == 0 ? "open" : "create", path_);
    // NFS gives an exclusive lock only to a writer.
    if (flock(descriptor_.get(), (write_errno_ == 0 ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0) {
        errno == EWOULDBLOCK ? refuse_as_in_use(path_) : fail_with_errno("lock", path_);
    }

    // Another count may have put its new ledger in place of the empty file that was locked here.
    struct stat locked {};
    struct stat named {};
    if (fstat(descriptor_.get(), &locked) != 0 || stat(path_.c_str(), &named) != 0) {
        fail_with_errno("open", path_);
    }
    if (locked.st_ino != named.st_ino) refuse_as_in_use(path_);
}

void File::create(std::string_view text) {
    if (!exists()) {
        open_and_lock(O_CREAT);
        if (size() != 0) refuse_as_in_use(path_);
    }
    require_writable();
    if (replace_with(text)) return;
    // A file that is mounted into a container, or lies in a closed folder, cannot be replaced.
    prepare_to_append(0);
    append(text);
    sync();
}

bool File::replace_with(std::string_view text) {
    std::error_code failure;
    const fs::path target = fs::canonical(path_, failure);
    if (failure) return false;
    std::string draft_name = target.string() + ".XXXXXX";
    Descriptor draft(mkostemp(draft_name.data(), O_APPEND | O_CLOEXEC));
    if (draft.get() < 0) return false;

    struct stat old {};
    if (fstat(descriptor_.get(), &old) != 0 || fchmod(draft.get(), old.st_mode & 0777) != 0 ||
        flock(draft.get(), LOCK_EX | LOCK_NB) != 0 || write_all(draft.get(), text) != text.size() ||
        fsync(draft.get()) != 0 || rename(draft_name.c_str(), target.c_str()) != 0) {
        unlink(draft_name.c_str());
        return false;
    }
    descriptor_ = std::move(draft);
    // Some file systems cannot sync a folder, and nothing better can be done on those.
    const Descriptor folder(open(target.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
    if (folder.get() >= 0) fsync(folder.get());
    return true;
}

void File::prepare_to_append(std::optional<std::uint64_t> torn_offset) {
    require_writable();
    if (torn_offset && ftruncate(descriptor_.get(), static_cast<off_t>(*torn_offset)) != 0) {
        fail_with_errno("write to", path_);
    }
    char last = '\n';
    if (size() > 0 && pread(descriptor_.get(), &last, 1, static_cast<off_t>(size() - 1)) != 1) {
        fail_with_errno("read", path_);
    }
    if (last != '\n') append("\n");
}

void File::append(std::string_view lines) {
    const std::size_t written = write_all(descriptor_.get(), lines);
    if (written == lines.size()) return;
    const int cause = errno;
    // Should this fail too, the next run drops the torn line.
    const std::size_t torn = written - (lines.substr(0, written).rfind('\n') + 1);
    std::ignore = ftruncate(descriptor_.get(), static_cast<off_t>(size() - torn));
    errno = cause;
    fail_with_errno("write to", path_);
}

void File::sync() {
    if (fsync(descriptor_.get()) != 0) fail_with_errno("write to", path_);
}

std::uint64_t File::size() const {
    struct stat status {};
    if (fstat(descriptor_.get(), &status) != 0) fail_with_errno("read", path_);
    return status.st_size;
}

void File::require_writable() const {
    errno = write_errno_;
    if (write_errno_ != 0) fail_with_errno("write to", path_);
}

}  // namespace nqueens::ledger
