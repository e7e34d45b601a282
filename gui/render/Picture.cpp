#include "gui/render/Picture.h"

#include <QBuffer>
#include <QFileInfo>

#include <vizlet/cont/device/Error.h>

#include "gui/look/Text.h"
#include "program/WholeFile.h"

namespace vizlet::gui {

void CheckPicturePath(const std::string& path) {
  if (QFileInfo(ToQt(path)).suffix().toLower() != "png")
    throw cont::ErrorUsage("cannot write " + path + ": a picture's name must end in .png");
  cli::CheckCanWrite(path);
}

void SavePicture(const QImage& picture, const std::string& path) {
  CheckPicturePath(path);
  QBuffer bytes;
  if (!picture.save(&bytes, "png"))
    throw cont::ErrorFile("cannot write " + path + ": the view gave no picture");
  cli::WriteWholeFile(path, bytes.data().toStdString());
}

}  // namespace vizlet::gui
