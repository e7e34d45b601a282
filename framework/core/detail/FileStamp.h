#pragma once

#include <string>

#include <vizlet/core/Types.h>

namespace vizlet::detail {

/// Differs after any write to a file, or its replacement; 0 if there is none. Take it before the file is
/// read, so that a change meanwhile is seen the next time.
VIZLET_EXPORT UInt64 GetFileStamp(const std::string& path);

}  // namespace vizlet::detail
