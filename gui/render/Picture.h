#pragma once

#include <string>

#include <QImage>

namespace vizlet::gui {

/// Throws `ErrorUsage` unless the extension is that of a picture, and `ErrorFile` if the path cannot be
/// written.
void CheckPicturePath(const std::string& path);

/// Throws the same, and then leaves an earlier file as it was.
void SavePicture(const QImage& picture, const std::string& path);

}  // namespace vizlet::gui
