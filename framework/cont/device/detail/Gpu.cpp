#include <vizlet/cont/device/detail/Gpu.h>

#include <atomic>
#include <filesystem>

#include <dlfcn.h>

namespace vizlet::cont::detail {
namespace {

std::atomic<Gpu*> startedGpu = nullptr;

std::string StartGpu() {
  Dl_info library{};
  dladdr(reinterpret_cast<const void*>(&StartGpu), &library);
  const std::filesystem::path path =
      std::filesystem::path(library.dli_fname).parent_path() / "vizlet/cuda.so";
  if (std::error_code ignored; !std::filesystem::exists(path, ignored))
    return "this build has only serial and threads; `cmake --preset cuda` makes one with CUDA";
  void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* start = module != nullptr ? dlsym(module, "VizletStartCuda") : nullptr;
  if (start == nullptr) return dlerror();
  try {
    startedGpu = reinterpret_cast<Gpu* (*)()>(start)();
    return {};
  } catch (const Error& error) {
    return error.GetMessage();
  }
}

}  // namespace

const std::string& GetGpuObstacle() {
  static const std::string obstacle = StartGpu();
  return obstacle;
}

Gpu& GetGpu() {
  if (!GetGpuObstacle().empty()) throw ErrorBadDevice("cannot run on the device Cuda: " + GetGpuObstacle());
  return *startedGpu;
}

Gpu* FindGpu(DeviceAdapterId device) {
  const bool isWanted = device == DeviceAdapterTagAny{} ? UsesCuda() : device == DeviceAdapterTagCuda{};
  return isWanted ? &GetGpu() : nullptr;
}

Gpu* FindStartedGpu() { return startedGpu; }

bool FillOnGpu(const Buffer& buffer, const void* value, std::size_t size, Id first, Id last) {
  if (!UsesCuda() || !buffer.IsOnDevice(DeviceAdapterTagCuda{})) return false;
  if (first >= last) return true;
  Token token;
  auto* bytes = static_cast<char*>(buffer.Write(DeviceAdapterTagCuda{}, token));
  GetGpu().Fill(bytes + static_cast<std::size_t>(first) * size, value, size, last - first);
  return true;
}

void CopyOnGpu(const Buffer& from, std::size_t first, std::size_t bytes, const Buffer& to,
               std::size_t place) {
  if (bytes == 0) return;
  Token token;
  const auto* source = static_cast<const char*>(from.Read(DeviceAdapterTagCuda{}, token));
  GetGpu().Copy(static_cast<char*>(to.Write(DeviceAdapterTagCuda{}, token)) + place, source + first, bytes);
}

}  // namespace vizlet::cont::detail
