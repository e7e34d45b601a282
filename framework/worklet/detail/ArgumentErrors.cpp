#include <vizlet/worklet/detail/ArgumentErrors.h>

#include <fmt/core.h>
#include <boost/algorithm/string/erase.hpp>

#include <vizlet/core/Text.h>

namespace vizlet::worklet::detail {
namespace {

/// A type's name without the parts that a user would not write.
std::string Brief(const std::type_info& type) {
  std::string name = TypeToString(type);
  for (const char* noise : {", vizlet::cont::StorageTagBasic", "vizlet::cont::StorageTagBasic",
                            "vizlet::cont::", "vizlet::worklet::", "vizlet::", "(anonymous namespace)::"}) {
    boost::erase_all(name, noise);
  }
  return name;
}

std::string Join(Types types) {
  std::string joined;
  for (const std::type_info* type : types) joined += (joined.empty() ? "" : ", ") + Brief(*type);
  return joined;
}

std::string Context(const std::type_info& worklet, std::size_t position, const std::type_info& tag) {
  return Brief(worklet) + ": " + NameArgument(position, tag);
}

}  // namespace

std::string NameArgument(std::size_t position, const std::type_info& tag) {
  // The tag without the worklet kind that declares it, but with its own template arguments.
  const std::string name = Brief(tag);
  const std::size_t scope = name.rfind("::", name.ends_with('>') ? name.rfind('<') : std::string::npos);
  return fmt::format("argument {} ({})", position,
                     scope == std::string::npos ? name : name.substr(scope + 2));
}

void AddArgumentContext(cont::Error& error, const std::type_info& worklet, std::size_t position,
                        const std::type_info& tag) {
  error.AddContext(Context(worklet, position, tag));
}

void ThrowWrongType(const std::type_info& worklet, std::size_t position, const std::type_info& tag,
                    const cont::UnknownArrayHandle& found, Types fit) {
  const char* storage =
      found.IsStorageType<cont::StorageTagBasic>() || !cont::IsNumeric(found.GetComponentType())
          ? ""
          : " in fancy storage";
  throw cont::ErrorBadType(fmt::format("{}: the array holds {}{}; what fits is {}",
                                       Context(worklet, position, tag), found.GetValueTypeName(), storage,
                                       Join(fit)));
}

void ThrowWrongType(const std::type_info& worklet, std::size_t position, const std::type_info& tag,
                    const cont::UnknownCellSet& found, Types fit) {
  throw cont::ErrorBadType(fmt::format("{}: the cell set is {}; what fits is {}",
                                       Context(worklet, position, tag), found.GetCellSetName(), Join(fit)));
}

void ThrowNotCallable(const std::type_info& worklet, Types arguments) {
  throw cont::ErrorBadType(
      fmt::format("{}: its operator() does not take the values of {}", Brief(worklet), Join(arguments)));
}

}  // namespace vizlet::worklet::detail
