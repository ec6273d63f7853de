#include "base/descriptors.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace nqueens {

void reserve_standard_descriptors() noexcept {
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; ++standard) {
        if (fcntl(standard, F_GETFD) >= 0) continue;
        // The root folder is there even where /dev/null is not. Another thread may have been first.
        const int filler = open("/", O_PATH | O_CLOEXEC);
        if (filler > STDERR_FILENO) close(filler);
    }
}

}  // namespace nqueens
