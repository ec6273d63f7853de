#include "methods/split/opencl/device.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "base/refuse.hpp"
#include "kernels_text.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::split::opencl {
namespace {

/// What a driver last reported. It may do so from any thread, and after its context is released.
std::mutex report_mutex;
std::array<char, 500> report;

void CL_CALLBACK keep_report(const char* text, const void*, std::size_t, void*) {
    const std::scoped_lock lock(report_mutex);
    *fmt::format_to_n(report.data(), report.size() - 1, ": {}", text).out = 0;
}

/// Every device, in the order of their numbers, with what users are told of it.
std::vector<std::pair<cl::Device, DeviceInfo>> all_devices() {
    reserve_standard_descriptors();
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    std::vector<std::pair<cl::Device, DeviceInfo>> all;
    for (const cl::Platform& platform : platforms) {
        std::vector<cl::Device> devices;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        for (const cl::Device& device : devices) {
            const DeviceInfo info{static_cast<int>(all.size()), device.getInfo<CL_DEVICE_NAME>(),
                                  (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0,
                                  device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()};
            all.emplace_back(device, info);
        }
    }
    return all;
}

}  // namespace

void fail(const cl::Error& error, std::string_view who, const std::string& log) {
    std::map<int, std::string> meanings{
        {CL_PLATFORM_NOT_FOUND_KHR, " (no driver is installed)"},
        {CL_MEM_OBJECT_ALLOCATION_FAILURE, " (the device is out of memory)"},
        {CL_OUT_OF_RESOURCES, " (the device is lost, or out of resources)"},
        {CL_OUT_OF_HOST_MEMORY, " (the host is out of memory)"},
        {CL_BUILD_PROGRAM_FAILURE, " (the kernels do not build)"},
        {CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, " (the device abandoned its work)"}};
    const std::scoped_lock lock(report_mutex);
    std::string said = meanings[error.err()] + std::exchange(report, {}).data() + log;
    std::ranges::replace(said, '\n', ' ');
    throw_error(ErrorCode::system, "{} failed: {} gave {}{}", who, error.what(), error.err(), said);
}

std::vector<cl::Device> find_devices(std::string_view wanted) {
    std::vector<cl::Device> found;
    for (const auto& [device, info] : all_devices()) {
        if (wanted == "gpu" ? info.is_gpu : wanted == std::to_string(info.number))
            found.push_back(device);
    }
    if (!found.empty()) return found;
    throw_error(ErrorCode::system, "OpenCL finds no {}; install its driver, or name another device",
                wanted == "gpu" ? "GPU" : fmt::format("device {}", wanted));
}

Device::Device(cl::Device device, int columns, const DeviceTuning& tuning)
    : id(std::move(device)),
      width(columns),
      context(id, nullptr, keep_report),
      program(context, kernels_text) {
    const auto options =
        fmt::format("-w -DWIDTH={} -DCHUNKS_A_ROUND={}", width, tuning.chunks_a_round);
    try {
        program.build(options.c_str());
    } catch (const cl::Error& error) {
        fail(error, name, ": " + program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(id));
    }
}

void Device::require(std::string_view what, double needed, double offered) const {
    if (needed <= offered) return;
    throw_error(ErrorCode::system,
                "the device {} is too small for this board, which needs {:.0f} {} where it has "
                "{:.0f}; name another device",
                name, needed, what, offered);
}

}  // namespace nqueens::split::opencl

void* nqueens::find_opencl_function(const char* name) {
    void* const library = dlopen("libOpenCL.so.1", RTLD_NOW);
    if (void* const function = library != nullptr ? dlsym(library, name) : nullptr) return function;
    throw_error(ErrorCode::system, "cannot load OpenCL: {}; install its driver", dlerror());
}

std::vector<nqueens::DeviceInfo> nqueens::available_devices() try {
    std::vector<DeviceInfo> devices;
    for (const auto& [device, info] : split::opencl::all_devices()) devices.push_back(info);
    return devices;
} catch (const std::exception&) {
    return {};
}
