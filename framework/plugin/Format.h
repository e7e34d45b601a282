#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataTree.h>
#include <vizlet/plugin/Request.h>
#include <vizlet/plugin/Settings.h>

namespace vizlet::plugin {

enum class Compression { None, Zlib, Lz4, Lzma };
enum class LegacyVersion { V4_2, V5_1 };

/// How the user wants a file written. What is unset is left to the format.
struct WriteOptions {
  bool Ascii = false;
  std::optional<LegacyVersion> Version = {};
  std::optional<Compression> Compress = {};
  /// Makes any loss an error, and leaves the target as it was.
  bool Strict = false;
};

/// What a format could not keep, each as a phrase that follows "cannot keep": `the point field "p"`.
using Losses = std::vector<std::string>;

/// Where a format writes. Its paths lie beside the target, whose place they take once all is written.
class VIZLET_EXPORT FileOutput {
public:
  virtual ~FileOutput() = default;

  virtual const WriteOptions& GetOptions() const = 0;
  /// The file to write.
  virtual std::string GetPath() const = 0;

  /// One more file of a set: where to write it, and the relative name by which the main file refers to it.
  struct Part {
    std::string Path;
    std::string Reference;
  };
  /// Names a new part that ends in `extension`.
  virtual Part AddPart(const std::string& extension) = 0;

  /// Tells the user of something that the format cannot keep.
  virtual void Lose(const std::string& what) = 0;
};

/// What a file holds, as far as its format can tell without reading the data.
struct FileContents {
  /// The path of each block, like `walls/inlet`.
  std::vector<std::string> Blocks = {};
  /// Each field, without values.
  std::vector<cont::Field> Fields = {};
};

/// A uniform or rectilinear grid in a file, and about how much memory its arrays take when they are read.
struct VolumeSize {
  cont::GridExtent Extent;
  Float64 Bytes = 0;
};

/// An open file.
struct FileReader {
  /// In rising order; empty for data that has no time.
  std::vector<Float64> Times = {};
  /// Reads one step. Data without time has the step 0.
  std::function<cont::DataTree(std::size_t step, const DataRequest& request)> Read = {};
  /// Unset if that takes reading a step.
  std::function<FileContents()> List = {};
  /// Whether every rank calls `Read`, and gets its `Share`. Otherwise the first reads the whole.
  bool ReadsShares = false;
  /// The size of a step, without reading it, if it is one grid with numeric fields and no ghosts, of which
  /// `Read` takes only the layers along the third axis that a request's `Extent` has. A large one is then
  /// read in slabs.
  std::function<std::optional<VolumeSize>(std::size_t step, const DataRequest& request)> MeasureVolume = {};
};

/// A file format as a plugin declares it. Its functions throw a `cont::Error` that gives the cause; the
/// caller adds the file's name, and validates what was read.
struct Format {
  std::string Name;
  std::string Summary;
  /// In lower case, with the dot.
  std::vector<std::string> Extensions = {};
  /// The short way to read a format: every step is read whole. Unset if it has `OpenReader`, or cannot be
  /// read.
  std::function<cont::TimeSeries(const std::string& path)> Open = {};
  /// Writes one step. Unset for a format that cannot be written, or that has `WriteSeries`.
  std::function<void(const cont::DataTree& tree, FileOutput& output)> Write = {};
  /// Writes every step, for a format that holds time.
  std::function<void(const cont::TimeSeries& series, FileOutput& output)> WriteSeries = {};

  /// The options that the format follows. Asking for another is a usage error.
  bool TakesAscii = false;
  bool TakesVersion = false;
  bool TakesCompression = false;
  /// Such a format meets a wish for ASCII, and has no choice of it to offer.
  bool IsAlwaysText = false;

  /// Whether a file or folder is this format's, by its content. It is asked about paths that no format claims
  /// by their extension, and where several do.
  std::function<bool(const std::string& path)> Recognizes = {};
  /// What a user may set for reading.
  ParameterList Options = {};
  /// The full way to read a format. Each of `Options` has a value, which has been checked.
  std::function<FileReader(const std::string& path, const Settings& options)> OpenReader = {};
  /// Whether every rank calls `Write` or `WriteSeries` with its share. Otherwise the first gets the whole.
  bool WritesShares = false;
  /// Whether its files may be opened and read on another thread, while filters and other formats are at work.
  /// The next step of a series is then read ahead.
  bool IsThreadSafe = false;

  bool CanRead() const { return Open || OpenReader; }
  bool CanWrite() const { return Write || WriteSeries; }
};

}  // namespace vizlet::plugin
