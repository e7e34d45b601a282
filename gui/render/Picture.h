#pragma once

#include <string>

#include <QImage>

namespace vizlet::gui {

/// Throws `ErrorUsage` unless the extension is that of a picture, and `ErrorFile` if the path cannot be
/// written.
void CheckPicturePath(const std::string& path);

/// Writes a PNG whole or not at all. Throws as `CheckPicturePath` does.
void SavePicture(const QImage& picture, const std::string& path);

}  // namespace vizlet::gui
