#include <vizlet/cont/array/ArrayHandleAnyValues.h>

#include <fmt/core.h>

namespace vizlet::cont {

void detail::CheckReadable(const UnknownArrayHandle& values, IdComponent width, bool isMatrix,
                           const std::string& subject) {
  const IdComponent found = values.GetNumberOfComponents();
  if (!IsNumeric(values.GetComponentType()))
    throw ErrorBadType(
        fmt::format("cannot read {} as numbers: it holds {}", subject, values.GetValueTypeName()));
  if (width == 0 || found == width || (isMatrix && found == 6)) return;
  throw ErrorBadType(
      fmt::format("cannot read {} as {}: it holds {}; an AnyVec takes any number of components", subject,
                  isMatrix     ? "matrices, of 6 or 9 components"
                  : width == 1 ? "single numbers"
                               : fmt::format("vectors of {} components", width),
                  values.GetValueTypeName()));
}

}  // namespace vizlet::cont
