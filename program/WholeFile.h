#pragma once

#include <string>
#include <string_view>

namespace vizlet::cli {

/// Throws `ErrorFile` if `WriteWholeFile` could not even start, so that this is known before any work.
void CheckCanWrite(const std::string& path);

/// A failure leaves an earlier file as it was, and the new one has its owner and permissions. A link is
/// followed, and a device or pipe is written directly. Throws `ErrorFile`.
void WriteWholeFile(const std::string& path, std::string_view bytes);

/// The absolute path without links or dots, by which two names of a file compare equal. It need not exist.
std::string ResolvePath(const std::string& path);

}  // namespace vizlet::cli
