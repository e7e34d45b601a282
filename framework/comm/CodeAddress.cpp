// Neither a shared object's address nor its name is the same in two processes, since each loads a private
// copy of a plugin. Its read-only bytes are.
#include <vizlet/comm/Rpc.h>

#include <algorithm>
#include <map>
#include <mutex>

#include <link.h>

namespace vizlet::comm::detail {
namespace {

struct Module {
  std::uintptr_t Base;
  std::span<const ElfW(Phdr)> Segments;

  static bool IsConstant(const ElfW(Phdr) & segment) {
    return segment.p_type == PT_LOAD && (segment.p_flags & (PF_R | PF_W)) == PF_R;
  }

  bool HasCodeAt(UInt64 offset) const {
    return std::ranges::any_of(Segments, [offset](const ElfW(Phdr) & segment) {
      return IsConstant(segment) && (segment.p_flags & PF_X) != 0 &&
             offset - segment.p_vaddr < segment.p_filesz;
    });
  }

  UInt64 GetSize() const {
    UInt64 size = 0;
    for (const ElfW(Phdr) & segment : Segments) size += IsConstant(segment) ? segment.p_filesz : 0;
    return size;
  }

  /// It is remembered by the module's address, since plugins are never unloaded.
  UInt64 GetChecksum() const {
    static std::mutex mutex;
    static std::map<std::pair<std::uintptr_t, UInt64>, UInt64> known;
    const std::lock_guard lock(mutex);
    const auto [entry, isNew] = known.try_emplace({Base, GetSize()});
    for (const ElfW(Phdr) & segment : Segments) {
      if (!isNew || !IsConstant(segment)) continue;
      entry->second = std::rotl(entry->second, 1) ^ GetFingerprint(segment);
    }
    return entry->second;
  }

  /// The address sanitizer forbids the gaps between constants, so they are copied where it does not look.
  [[gnu::no_sanitize_address]] UInt64 GetFingerprint(const ElfW(Phdr) & segment) const {
    const auto* from = static_cast<const volatile std::byte*>(At(segment.p_vaddr));
    std::vector<std::byte> copy(segment.p_filesz);
    for (std::byte& byte : copy) byte = *from++;
    return detail::GetChecksum(copy);
  }

  void* At(UInt64 offset) const {
    return reinterpret_cast<void*>(Base + offset);  // NOLINT(performance-no-int-to-ptr)
  }
};

/// The newest comes first.
std::vector<Module> ListModules() {
  std::vector<Module> modules;
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t, void* list) {
        static_cast<std::vector<Module>*>(list)->push_back(
            {info->dlpi_addr, {info->dlpi_phdr, info->dlpi_phnum}});
        return 0;
      },
      &modules);
  std::ranges::reverse(modules);
  return modules;
}

}  // namespace

CodeAddress DescribeCode(const void* code) {
  if (code == nullptr) return {};
  for (const Module& module : ListModules()) {
    const UInt64 offset = reinterpret_cast<std::uintptr_t>(code) - module.Base;
    if (module.HasCodeAt(offset)) return {module.GetSize(), module.GetChecksum(), offset};
  }
  throw cont::ErrorBadValue("cannot send a function that lies in no program or shared object");
}

void* FindCode(const CodeAddress& address) {
  if (address.ModuleSize == 0) return nullptr;
  for (const Module& module : ListModules()) {
    if (module.GetSize() == address.ModuleSize && module.HasCodeAt(address.Offset) &&
        module.GetChecksum() == address.ModuleChecksum)
      return module.At(address.Offset);
  }
  throw cont::ErrorPlugin(
      "a function was sent from a program or plugin that this rank has not loaded; every rank needs the same "
      "build of it");
}

}  // namespace vizlet::comm::detail
