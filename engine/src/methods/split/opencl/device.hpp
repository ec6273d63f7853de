#pragma once

#include "late_opencl.hpp"
#include "methods/split/opencl/executor.hpp"

namespace nqueens::split::opencl {

/// Throws the Error for a call that failed, with all that the driver said.
[[noreturn]] void fail(const cl::Error& error, std::string_view who, const std::string& log = "");

/// The devices that "gpu" or a number stands for. Throws if there is none.
[[nodiscard]] std::vector<cl::Device> find_devices(std::string_view wanted);

/// A device with the kernels built for sub-boards of at most `width` columns.
struct Device {
    Device(cl::Device device, int columns, const DeviceTuning& tuning);
    /// Throws Error if the device has less of something than the count needs.
    void require(std::string_view what, double needed, double offered) const;

    cl::Device id;
    int width;
    std::string name = id.getInfo<CL_DEVICE_NAME>();
    cl::Context context;
    cl::Program program;
    cl::CommandQueue uploads{context, id};
};

}  // namespace nqueens::split::opencl
