// scripts/setup.bash on a pretended system, where no package is installed and apt only takes notes.

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// An empty `cmake_on_path` means that there is none. Standard error shows what apt was asked.
Outcome set_up_with(const std::string& cmake_on_path, const std::string& cmake_from_apt) {
    const ScratchDir bin;
    const auto pretend = [&](const std::string& name, const std::string& script) {
        std::filesystem::permissions(bin.write(name, "#!/bin/sh\n" + script + "\n"),
                                     std::filesystem::perms::owner_all);
    };
    if (!cmake_on_path.empty()) pretend("cmake", "echo 'cmake version " + cmake_on_path + "'");
    pretend("apt-cache", "echo '  Candidate: " + cmake_from_apt + "'");
    pretend("apt-get", "echo apt-get \"$@\"");
    pretend("dpkg-query", "true");
    pretend("sudo", "\"$@\"");
    return shell(
        "cd '" + bin.path().string() +
        "' && ln -s $(type -P bash dirname env grep sed sort) . && "
        "env -i PATH=\"$PWD\" bash -euo pipefail -c 'source \"$0\"; need_packages cmake' '" +
        (source_dir() / "scripts/setup.bash").string() + "'");
}

TEST(Setup, InstallsNothingIfCMakeIsTooOld) {
    for (const Outcome& outcome : {set_up_with("3.22.1", "3.25.1-1"), set_up_with("3.9.0", ""),
                                   set_up_with("", "3.22.1-1ubuntu1.22.04.2")}) {
        EXPECT_EQ(outcome.exit_code, 5);
        EXPECT_THAT(outcome.err, HasSubstr("needs CMake 3.25"));
        EXPECT_THAT(outcome.err, HasSubstr("conda-forge"));
        EXPECT_THAT(outcome.err, Not(HasSubstr("apt-get install")));
    }
}

TEST(Setup, InstallsIfCMakeIsNewEnough) {
    for (const Outcome& outcome : {set_up_with("3.25.0", "3.22.1-1"), set_up_with("4.0.2", ""),
                                   set_up_with("", "3.25.1-1")}) {
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr("apt-get install"));
    }
}

}  // namespace
}  // namespace nqueens::test
