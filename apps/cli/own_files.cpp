// No output may go to a file that is also an input, by whatever name, link or descriptor.

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "cli/options.hpp"
#include "nqueens/input_file.hpp"

namespace nqueens::app {
namespace {

bool would_damage(const std::string& output, const Words& files) {
    return is_ledger_file(output) || std::ranges::any_of(files, [&](const std::string& file) {
               return writes_into(output, file);
           });
}

}  // namespace

void require_files_apart(const Options& options, const std::vector<Words>& values) {
    using enum Option::Use;
    std::map<Option::Use, Words> files{{log, {"/dev/stdout", "/dev/stderr"}}};
    for (std::size_t i = 0; i < options.size(); ++i) {
        const Option::Use use = options[i].use;
        if (use == input_or_standard_input)
            files[input].push_back(values[i].empty() ? "-" : values[i][0]);
        if (options[i].takes_file()) files[use] = files[use] + values[i];
    }
    for (const std::string& output : files[log]) {
        if (would_damage(output, files[input] + files[record]))
            refuse("{} is also an input or a ledger; write to another file", output);
    }
    for (const std::string& output : files[record]) {
        for (const std::string& file : files[input]) {
            if (writes_into(output, file))
                refuse("{} is also an input; write to another file", output);
        }
    }
}

void divert_errors_from(const Words& files) {
    if (!would_damage("/dev/stderr", files)) return;
    dup2(isatty(STDOUT_FILENO) != 0 ? STDOUT_FILENO : open("/dev/null", O_WRONLY), STDERR_FILENO);
}

}  // namespace nqueens::app
