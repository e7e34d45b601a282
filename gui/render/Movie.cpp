#include "gui/render/Movie.h"

#include <array>
#include <csignal>

#include <QFile>
#include <QStandardPaths>

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <vizlet/cont/device/Error.h>

#include "gui/look/Text.h"
#include "program/RenderCommand.h"
#include "program/WholeFile.h"

namespace vizlet::gui {
namespace {

/// A name by which another process opens one of this one's files.
std::string NameDescriptor(const engine::Descriptor& file) {
  return fmt::format("/proc/{}/fd/{}", getpid(), file.Get());
}

/// A GIF has a palette for each frame, since one for all would keep every frame in memory.
constexpr const char* GifOptions =
    "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none -f gif";
/// The colours are tagged, or a player would guess their matrix from the size.
constexpr const char* Mp4Options =
    "-vf scale=out_color_matrix=bt709:flags=accurate_rnd -pix_fmt yuv420p -colorspace bt709 -color_primaries "
    "bt709 "
    "-color_trc iec61966-2-1 -crf 16 -movflags +faststart -f mp4";

}  // namespace

std::string FindMovieEncoder() {
  const QString program = QStandardPaths::findExecutable("ffmpeg");
  if (program.isEmpty())
    throw cont::ErrorFile(
        "a movie needs the program ffmpeg; install it with `sudo apt install ffmpeg` or `conda install "
        "ffmpeg`");
  return FromQtPath(program);
}

Movie::Movie(std::string path, const QSize& size, int framesPerSecond)
    : path_(std::move(path)),
      size_(size),
      bytes_(engine::CheckCall(memfd_create("movie", MFD_CLOEXEC), "cannot make a movie")) {
  if (cli::FindFigureKind(path_) != cli::FigureKind::Movie)
    throw cont::ErrorUsage("cannot write " + path_ + ": a movie's name must end in .mp4 or .gif");
  cli::CheckCanWrite(path_);
  const bool isGif = ToQt(path_).endsWith(".gif", Qt::CaseInsensitive);
  if (!isGif) size_ += QSize(size.width() % 2, size.height() % 2);
  // A pixel of Qt's is one 32-bit word.
  const char* const pixels = QSysInfo::ByteOrder == QSysInfo::LittleEndian ? "bgr0" : "0rgb";
  const std::string options = fmt::format(
      "-loglevel error -nostdin -y -f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0 {} "
      "file:{}",
      pixels, size_.width(), size_.height(), framesPerSecond, isGif ? GifOptions : Mp4Options,
      NameDescriptor(bytes_));
  std::vector words{FindMovieEncoder()};
  for (const QString& word : ToQt(options).split(' ')) words.push_back(word.toStdString());

  std::array<int, 2> ends{};
  engine::CheckCall(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "cannot make a movie");
  frames_ = engine::Descriptor(ends[0]);
  encoder_ = std::make_unique<engine::Child>(words, engine::Descriptor(ends[1]));
}

void Movie::Add(const QImage& frame) {
  if (frame.size() != size_ || frame.depth() != 32)
    throw cont::ErrorFile("cannot write " + path_ + ": the view gave no picture");
  for (qsizetype done = 0; done < frame.sizeInBytes();) {
    const ssize_t sent =
        TEMP_FAILURE_RETRY(send(frames_.Get(), frame.constBits() + done,
                                static_cast<std::size_t>(frame.sizeInBytes() - done), MSG_NOSIGNAL));
    if (sent < 0) {
      AwaitEncoder();
      throw cont::ErrorFile("cannot write " + path_ + ": ffmpeg did not take all the frames");
    }
    done += sent;
  }
}

void Movie::AwaitEncoder() {
  frames_ = engine::Descriptor();
  std::string said;
  while (encoder_->ReadOutput(said)) continue;
  if (encoder_->Finish(said) != 0)
    throw cont::ErrorFile("cannot write " + path_ +
                          ": ffmpeg failed: " + ToQt(said).trimmed().right(500).toStdString());
}

void Movie::Finish() {
  AwaitEncoder();
  QFile file(ToQt(NameDescriptor(bytes_)));
  const uchar* const bytes = file.open(QFile::ReadOnly) ? file.map(0, file.size()) : nullptr;
  if (bytes == nullptr) throw cont::ErrorFile("cannot write " + path_ + ": ffmpeg gave no movie");
  cli::WriteWholeFile(path_, {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(file.size())});
}

void Movie::Cancel() { encoder_->Signal(SIGKILL); }

}  // namespace vizlet::gui
