#include "ledger/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>

#include "base/refuse.hpp"

namespace nqueens::ledger {
namespace {

/// Enough for a line's check, which no other line and no other count has.
constexpr std::size_t remembered_bytes = 64;

[[noreturn]] void refuse_as_in_use(const std::filesystem::path& path) {
    refuse(Reason::ledger_in_use,
           "{} is in use by another run; wait for it, or give each run a file of its own",
           path.string());
}

}  // namespace

File::File(std::filesystem::path path) : path_(std::move(path)) {
    std::error_code failure;
    full_path_ = std::filesystem::absolute(path_, failure);
    // A folder above this one may be closed to the user.
    if (failure || access(full_path_.parent_path().c_str(), X_OK) != 0) full_path_ = path_;
    reopen();
}

void File::reopen() {
    if (descriptor_.is_named(full_path_)) return remember_the_end();
    descriptor_ = Descriptor();
    write_errno_ = 0;
    require_regular_file(full_path_);
    if (access(full_path_.c_str(), F_OK) == 0 || errno != ENOENT) open_and_lock(0);
}

void File::open_and_lock(int extra_flags) {
    descriptor_ = Descriptor(full_path_, O_RDWR | O_APPEND | extra_flags);
    if (!exists() && extra_flags == 0 && (errno == EACCES || errno == EROFS || errno == EPERM)) {
        write_errno_ = errno;
        descriptor_ = Descriptor(full_path_, O_RDONLY);
    }
    if (!exists()) fail_with_errno(extra_flags == 0 ? "open" : "create", path_);
    if (!descriptor_.lock(write_errno_ == 0)) {
        const Descriptor unlocked = std::move(descriptor_);
        errno == EWOULDBLOCK ? refuse_as_in_use(path_) : fail_with_errno("lock", path_);
    }
    // Another count may have put its new ledger in place of the empty file that was locked here.
    if (!descriptor_.is_named(full_path_)) refuse_as_in_use(path_);
    remember_the_end();
}

void File::create(std::string_view text) {
    if (!exists()) {
        open_and_lock(O_CREAT);
        if (end_ != 0) refuse_as_in_use(path_);
    }
    require_writable();
    if (replace_with(text)) return remember_the_end();
    // A file that is mounted into a container, or lies in a closed folder, cannot be replaced.
    prepare_to_append(0);
    if (size() != 0 || !append(text)) refuse_as_in_use(path_);
    sync();
}

bool File::replace_with(std::string_view text) {
    std::error_code failure;
    const std::filesystem::path target = std::filesystem::canonical(full_path_, failure);
    if (failure) return false;
    std::string draft_name = target.string() + ".XXXXXX";
    Descriptor draft = Descriptor::unique(draft_name);
    if (!draft.is_open()) return false;

    struct stat old {};
    const bool is_ready = fstat(descriptor_.get(), &old) == 0 &&
                          fchmod(draft.get(), old.st_mode & 0777) == 0 && draft.lock(true) &&
                          draft.write_all(text) == text.size() && fsync(draft.get()) == 0;
    // The sync is slow, and a count that the lock did not stop may have begun meanwhile.
    if (!is_ready || !is_intact() || size() != end_ ||
        std::rename(draft_name.c_str(), target.c_str()) != 0) {
        unlink(draft_name.c_str());
        return false;
    }
    descriptor_ = std::move(draft);
    // Some file systems cannot sync a folder, and nothing better can be done on those.
    fsync(Descriptor(target.parent_path(), O_RDONLY).get());
    return true;
}

void File::prepare_to_append(std::optional<std::uint64_t> torn_offset) {
    require_writable();
    if (!is_intact() || size() != end_) return;
    if (torn_offset) {
        if (ftruncate(descriptor_.get(), static_cast<off_t>(*torn_offset)) != 0) {
            fail_with_errno("write to", path_);
        }
        remember_the_end();
    }
    if (!tail_.empty() && tail_.back() != '\n') std::ignore = write_lines("\n");
}

bool File::append(std::string_view lines) {
    if (!is_intact()) return false;
    if (lines.empty()) return true;
    const std::uint64_t bytes = size();
    return (bytes == 0 || descriptor_.bytes_at(bytes - 1, 1) == "\n") && write_lines(lines);
}

bool File::write_lines(std::string_view lines) {
    const std::size_t written = descriptor_.write_all(lines);
    const int cause = errno;
    const auto end = static_cast<std::uint64_t>(lseek(descriptor_.get(), 0, SEEK_CUR));
    // Should this fail too, the next run drops the torn line.
    const auto take_back = [&](std::size_t bytes) {
        if (bytes > 0 && size() == end) {
            std::ignore = ftruncate(descriptor_.get(), static_cast<off_t>(end - bytes));
        }
    };
    if (written < lines.size()) {
        take_back(written - (lines.substr(0, written).rfind('\n') + 1));
        errno = cause;
        fail_with_errno("write to", path_);
    }
    // The file was cut in the moment since it was looked at, so these may have joined half a line.
    if (end - written < end_) {
        take_back(written);
        return false;
    }
    is_shared_ = is_shared_ || end - written > end_;
    tail_ = lines.substr(written - std::min(written, remembered_bytes));
    end_ = end;
    return true;
}

bool File::is_intact() const {
    return descriptor_.is_named(full_path_) &&
           descriptor_.bytes_at(end_ - tail_.size(), tail_.size()) == tail_;
}

void File::remember_the_end() {
    end_ = size();
    const std::size_t bytes = std::min<std::uint64_t>(end_, remembered_bytes);
    tail_ = descriptor_.bytes_at(end_ - bytes, bytes);
    tail_.resize(bytes);  // If it was cut just now, it is not intact.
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
