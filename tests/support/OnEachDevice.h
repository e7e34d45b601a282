#pragma once

#include <gmock/gmock.h>
#include <vector>

#include <vizlet/vizlet.h>

namespace vizlet::test {

inline std::vector<const char*> ListDevices() {
  if (cont::DeviceAdapterTagCuda::IsEnabled) return {"cuda"};
  return {"serial", "threads"};
}

/// A suite whose tests run on the serial device and on threads or, where nvcc compiles them, on the GPU.
class OnEachDevice : public testing::TestWithParam<const char*> {
protected:
  const cont::DeviceAdapterId Device = cont::make_DeviceAdapterId(GetParam());
  const cont::Invoker Invoke{Device};
};

/// The values of an array, for gMock's matchers.
template <cont::ArrayHandleType Array>
std::vector<typename Array::ValueType> ValuesOf(const Array& array) {
  std::vector<typename Array::ValueType> values;
  const auto portal = array.ReadPortal();
  for (Id i = 0; i < portal.GetNumberOfValues(); ++i) values.push_back(portal.Get(i));
  return values;
}

/// Matches a function that throws `Error` with a message that holds each of the parts.
template <typename Error, typename... Parts>
auto Refuses(const Parts&... parts) {
  return testing::ThrowsMessage<Error>(testing::AllOf(testing::_, testing::HasSubstr(parts)...));
}

}  // namespace vizlet::test

/// Declares the suite `Name`, whose `TEST_P`s run on each device.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class's name
#define VIZLET_DEVICE_SUITE(Name)                                                      \
  class Name : public ::vizlet::test::OnEachDevice {};                                 \
  INSTANTIATE_TEST_SUITE_P(On, Name, testing::ValuesIn(::vizlet::test::ListDevices()), \
                           [](const auto& run) { return run.param; })
// NOLINTEND(bugprone-macro-parentheses)
