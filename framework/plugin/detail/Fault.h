#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include <vizlet/core/Config.h>

namespace vizlet::plugin::detail {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Keeps the private copy of the plugin at `path` open, so that gdb and `DescribeFault` can read its symbols,
/// and closes the copy before it. `entry` is any address in the loaded copy.
void KeepSymbols(const std::string& path, OpenFile copy, const void* entry);

/// For the handler of a crash, as the end of its message: where in a user's plugin the thread was, or how to
/// find that out. It starts with "; ", or is empty if no such plugin is on the stack. Only one thread returns
/// from it.
VIZLET_EXPORT const char* DescribeFault();

}  // namespace vizlet::plugin::detail
