// An OpenCL layer, which the loader puts between a program and its driver if OPENCL_LAYERS names
// it. It passes PoCL off as other devices, and makes it fail. The environment says how:
//
//   LAYER_GPUS=1     every device is a GPU, with memory of its own
//   LAYER_MIB        it has this much memory, and a quarter of that in one buffer
//   LAYER_ITEMS      a work-group has at most so many items
//   LAYER_LOCAL      and so many bytes of local memory
//   LAYER_FAULT      build, or from the sum numbered LAYER_FROM on: lost, abandoned, memory, cell
//                    (one is too large by 1), huge (by 2^21) or signal (each launch raises SIGTERM)
//
// At the end it reports what it saw on standard error.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace {

cl_icd_dispatch driver, layer;
std::atomic<std::uint64_t> sums, bytes_in_use, released_lists;
std::mutex mutex;
std::set<cl_device_id> summing_devices;
std::uint64_t evicted;  ///< The lists that were released before the last sum.
using Notify = void(CL_CALLBACK*)(const char*, const void*, std::size_t, void*);
Notify notify;
/// The start of each argument that this thread last set.
thread_local std::array<std::uint64_t, 16> arguments;

const struct Report {
    ~Report() {
        std::fprintf(stderr, "layer: %zu devices summed; %lu lists were evicted\n",
                     summing_devices.size(), evicted);
    }
} report;

std::uint64_t setting(const char* name, std::uint64_t otherwise = 0) {
    const char* const text = std::getenv(name);
    return text != nullptr ? std::stoull(text) : otherwise;
}

bool is_due(const std::string& fault) {
    const char* const named = std::getenv("LAYER_FAULT");
    return named != nullptr && named == fault && sums >= setting("LAYER_FROM");
}

cl_int device_info(cl_device_id device, cl_device_info what, std::size_t size, void* value,
                   std::size_t* written) {
    const cl_int code = driver.clGetDeviceInfo(device, what, size, value, written);
    const auto claim = [&](cl_device_info name, const char* if_set, std::uint64_t number) {
        if (what == name && value != nullptr && setting(if_set) != 0)
            std::memcpy(value, &number, size);
    };
    claim(CL_DEVICE_TYPE, "LAYER_GPUS", CL_DEVICE_TYPE_GPU);
    claim(CL_DEVICE_HOST_UNIFIED_MEMORY, "LAYER_GPUS", CL_FALSE);
    claim(CL_DEVICE_GLOBAL_MEM_SIZE, "LAYER_MIB", setting("LAYER_MIB") << 20);
    claim(CL_DEVICE_MAX_MEM_ALLOC_SIZE, "LAYER_MIB", setting("LAYER_MIB") << 18);
    claim(CL_DEVICE_LOCAL_MEM_SIZE, "LAYER_LOCAL", setting("LAYER_LOCAL"));
    return code;
}

cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                  std::size_t size, void* value, std::size_t* written) {
    const cl_int code = driver.clGetKernelWorkGroupInfo(kernel, device, what, size, value, written);
    if (what == CL_KERNEL_WORK_GROUP_SIZE && setting("LAYER_ITEMS") != 0)
        *static_cast<std::size_t*>(value) = setting("LAYER_ITEMS");
    return code;
}

cl_context create_context(const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices, Notify callback, void* data, cl_int* code) {
    notify = callback;
    return driver.clCreateContext(properties, count, devices, callback, data, code);
}

cl_program create_program(cl_context context, cl_uint count, const char** texts,
                          const std::size_t* sizes, cl_int* code) {
    const char* broken = "kernel void broken() { no_such_name; }";
    return is_due("build") ? driver.clCreateProgramWithSource(context, 1, &broken, nullptr, code)
                           : driver.clCreateProgramWithSource(context, count, texts, sizes, code);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes, void* host,
                     cl_int* code) {
    const std::uint64_t most = setting("LAYER_MIB", 1 << 20) << 20;
    bytes_in_use += bytes;
    if (bytes_in_use > most || bytes > most / 4 || is_due("memory")) {
        *code = CL_MEM_OBJECT_ALLOCATION_FAILURE;
        return nullptr;
    }
    cl_mem buffer = driver.clCreateBuffer(context, flags, bytes, host, code);
    const auto on_release = [](cl_mem, void* size) {
        bytes_in_use -= *static_cast<std::size_t*>(size);
        delete static_cast<std::size_t*>(size);
    };
    driver.clSetMemObjectDestructorCallback(buffer, on_release, new std::size_t(bytes));
    if (flags == CL_MEM_READ_ONLY)
        driver.clSetMemObjectDestructorCallback(
            buffer, [](cl_mem, void*) { ++released_lists; }, nullptr);
    return buffer;
}

cl_int set_argument(cl_kernel kernel, cl_uint place, std::size_t size, const void* value) {
    arguments.at(place) = 0;
    if (value != nullptr) std::memcpy(&arguments.at(place), value, std::min(size, 8UL));
    return driver.clSetKernelArg(kernel, place, size, value);
}

/// Adds to the first dark cell that `sum_products` is about to multiply by more than zero.
void spoil_a_cell(cl_command_queue queue, cl_uint by) {
    std::array<cl_mem, 3> buffers{};
    std::memcpy(buffers.data(), arguments.data(), sizeof buffers);
    std::array<std::vector<cl_uint>, 3> words;
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        std::size_t bytes = 0;
        driver.clGetMemObjectInfo(buffers[i], CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
        words[i].resize(bytes / 4);
        driver.clEnqueueReadBuffer(queue, buffers[i], CL_TRUE, 0, bytes, words[i].data(), 0,
                                   nullptr, nullptr);
    }
    const auto& [darks, lights, lookups] = words;
    const std::size_t rows = arguments[3], end = rows + arguments[4];
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = rows; column < end; ++column) {
            if (lights[lookups[3 * row + 1] + lookups[3 * column + 1]] == 0) continue;
            const std::size_t place = lookups[3 * row] + lookups[3 * column];
            const cl_uint spoilt = darks[place] + by;
            driver.clEnqueueWriteBuffer(queue, buffers[0], CL_TRUE, 4 * place, 4, &spoilt, 0,
                                        nullptr, nullptr);
            return;
        }
    }
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const std::size_t* offset,
              const std::size_t* all, const std::size_t* group, cl_uint waits,
              const cl_event* awaited, cl_event* event) {
    if (group[0] > setting("LAYER_ITEMS", 1024)) return CL_INVALID_WORK_GROUP_SIZE;
    if (is_due("lost")) {
        if (notify != nullptr) notify("it fell off the bus", nullptr, 0, nullptr);
        return CL_OUT_OF_RESOURCES;
    }
    if (is_due("signal")) {
        std::fprintf(stderr, "layer: launch of %zu by %zu groups\n", all[0] / group[0], all[1]);
        std::raise(SIGTERM);
        std::this_thread::sleep_for(std::chrono::milliseconds(300));
    }
    // The launch is accepted and never runs, and only its event says so.
    if (is_due("abandoned")) {
        cl_context context = nullptr;
        driver.clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(void*), &context, nullptr);
        *event = driver.clCreateUserEvent(context, nullptr);
        return driver.clSetUserEventStatus(*event, CL_OUT_OF_RESOURCES);
    }
    std::array<char, 64> name{};
    driver.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
    if (name.data() == std::string("sum_products")) {
        if (is_due("cell") || is_due("huge")) spoil_a_cell(queue, is_due("cell") ? 1 : 1 << 21);
        cl_device_id device = nullptr;
        driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(void*), &device, nullptr);
        const std::scoped_lock lock(mutex);
        evicted = released_lists;
        if (sums++ >= setting("LAYER_FROM")) summing_devices.insert(device);
    }
    return driver.clEnqueueNDRangeKernel(queue, kernel, axes, offset, all, group, waits, awaited,
                                         event);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetLayerInfo(cl_layer_info what, std::size_t /*size*/, void* value, std::size_t* written) {
    if (what != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
    if (value != nullptr) *static_cast<cl_layer_api_version*>(value) = CL_LAYER_API_VERSION_100;
    if (written != nullptr) *written = sizeof(cl_layer_api_version);
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* below, cl_uint* own_entries,
                   const cl_icd_dispatch** own) {
    *own_entries = std::min<std::size_t>(entries, sizeof driver / sizeof(void*));
    std::memcpy(&driver, below, *own_entries * sizeof(void*));
    layer = driver;
    layer.clGetDeviceInfo = device_info;
    layer.clGetKernelWorkGroupInfo = group_info;
    layer.clCreateContext = create_context;
    layer.clCreateProgramWithSource = create_program;
    layer.clCreateBuffer = create_buffer;
    layer.clSetKernelArg = set_argument;
    layer.clEnqueueNDRangeKernel = launch;
    *own = &layer;
    return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
