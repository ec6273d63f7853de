// What a build without OpenCL's headers has in place of this folder.

#include "base/refuse.hpp"
#include "methods/split/opencl/executor.hpp"
#include "nqueens/machine.hpp"

std::vector<nqueens::DeviceInfo> nqueens::available_devices() { return {}; }

nqueens::Setup nqueens::split::opencl::set_up(int, Kernel, Resources, const std::stop_token&,
                                              const DeviceTuning&) {
    throw_error(ErrorCode::system, "this build has no OpenCL; install its headers and build again");
}
