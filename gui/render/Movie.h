#pragma once

#include <memory>
#include <string>

#include <QImage>

#include "engine/client/Child.h"

namespace vizlet::gui {

/// The path of `ffmpeg`. Throws `ErrorFile`, which says what to install, if there is none.
std::string FindMovieEncoder();

/// Makes an .mp4 or .gif file through `ffmpeg`, which is given the frames' bytes and writes into memory. So
/// it never sees a name of the user's, and nothing reaches the disk before `Finish`. Failures throw
/// `ErrorFile`.
class Movie {
public:
  Movie(std::string path, const QSize& size, int framesPerSecond);

  /// The size that each frame must have. An .mp4 that all players take has even sides, so an odd one grows.
  const QSize& GetSize() const { return size_; }
  /// Waits until the encoder has room for the frame.
  void Add(const QImage& frame);
  void Finish();
  /// Makes `Add` and `Finish` fail soon. Any thread may call it.
  void Cancel();

private:
  /// Waits for the encoder to end, and throws its complaint unless it has succeeded.
  void AwaitEncoder();

  std::string path_;
  QSize size_;
  engine::Descriptor bytes_;
  engine::Descriptor frames_;
  std::unique_ptr<engine::Child> encoder_;
};

}  // namespace vizlet::gui
