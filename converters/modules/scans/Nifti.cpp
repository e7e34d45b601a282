#include <algorithm>
#include <cmath>
#include <filesystem>

#include <vizlet/core/Text.h>
#include <vizlet/core/VectorAnalysis.h>

#include "converters/modules/scans/Voxels.h"
#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {
namespace {

constexpr Int32 FirstHeaderSize = 348;
constexpr Int32 SecondHeaderSize = 540;

/// Where an entry starts in each version of the header, and its type there.
struct NiftiEntry {
  std::size_t Starts[2];
  ScalarType Types[2] = {ScalarType::Float32, ScalarType::Float64};
};

constexpr NiftiEntry NiftiSizes{{40, 16}, {ScalarType::Int16, ScalarType::Int64}};
constexpr NiftiEntry NiftiIntent{{68, 504}, {ScalarType::Int16, ScalarType::Int32}};
constexpr NiftiEntry NiftiType{{70, 12}, {ScalarType::Int16, ScalarType::Int16}};
constexpr NiftiEntry NiftiSpacings{{76, 104}};
constexpr NiftiEntry NiftiVoxelStart{{108, 168}, {ScalarType::Float32, ScalarType::Int64}};
/// The slope and the intercept.
constexpr NiftiEntry NiftiScaling{{112, 176}};
constexpr NiftiEntry NiftiFirstTime{{136, 216}};
/// Whether the quaternion is set, and whether the matrix is.
constexpr NiftiEntry NiftiFormCodes{{252, 344}, {ScalarType::Int16, ScalarType::Int32}};
/// Three parts of the quaternion, and then the origin.
constexpr NiftiEntry NiftiQuaternion{{256, 352}};
constexpr NiftiEntry NiftiMatrix{{280, 400}};

bool IsGzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

class NiftiHeader {
public:
  explicit NiftiHeader(const std::string& path) {
    const InputFile file(path);
    isCompressed_ = IsGzip(file.GetBytes());
    bytes_ = isCompressed_ ? InflateStart(file.GetBytes(), SecondHeaderSize)
                           : std::string(file.GetBytes().substr(0, SecondHeaderSize));
    const auto readSize = [&] {
      return bytes_.size() < 4 ? 0 : Get({{0, 0}, {ScalarType::Int32, ScalarType::Int32}});
    };
    if (readSize() != FirstHeaderSize && readSize() != SecondHeaderSize) order_ = std::endian::big;
    if (readSize() != FirstHeaderSize && readSize() != SecondHeaderSize)
      Fail("it does not start as a NIfTI or Analyze header does");
    version_ = readSize() == SecondHeaderSize ? 1 : 0;
    if (std::ssize(bytes_) < GetSize())
      Fail("it is cut short: it has {} bytes of a header of {}", bytes_.size(), GetSize());
  }

  Float64 Get(const NiftiEntry& entry, IdComponent index = 0) const {
    const ScalarType type = entry.Types[version_];
    Float64 number = 0;
    cont::CallWithScalarType(type, [&]<typename T>(T value) {
      CopyNumbers(bytes_.data() + entry.Starts[version_] + AsSize(index) * sizeof(T), {type, order_},
                  reinterpret_cast<char*>(&value), type, 1);
      number = static_cast<Float64>(value);
    });
    return number;
  }

  Id GetInteger(const NiftiEntry& entry, IdComponent index = 0) const {
    const Float64 number = Get(entry, index);
    if (!(Abs(number) <= MostItems)) Fail("its header is damaged: a count in it is {}", number);
    return static_cast<Id>(number);
  }

  Id GetSize() const { return version_ == 0 ? FirstHeaderSize : SecondHeaderSize; }
  std::endian GetOrder() const { return order_; }
  bool IsCompressed() const { return isCompressed_; }
  bool HasVoxels() const { return GetMagic().starts_with("n+"); }
  /// The format that NIfTI grew out of has no orientation and no meanings.
  bool IsAnalyze() const { return !HasVoxels() && !GetMagic().starts_with("ni"); }

private:
  std::string_view GetMagic() const { return std::string_view(bytes_).substr(version_ == 0 ? 344 : 4, 3); }

  std::string bytes_;
  std::size_t version_ = 0;
  std::endian order_ = std::endian::little;
  bool isCompressed_ = false;
};

std::filesystem::path WithoutGz(std::filesystem::path path) {
  return SameWord(path.extension().string(), ".gz") ? path.replace_extension() : path;
}

/// The other file of a pair, which may be compressed.
std::string FindOtherOfPair(const std::string& path, const char* lower, const char* upper) {
  const std::string stem = WithoutGz(path).replace_extension();
  for (const char* compressed : {"", ".gz", ".GZ"}) {
    for (const char* extension : {lower, upper}) {
      std::string other = fmt::format("{}{}{}", stem, extension, compressed);
      if (std::error_code ignored; std::filesystem::is_regular_file(other, ignored)) return other;
    }
  }
  Fail("the other file of its pair, {}{}, is missing", stem, lower);
}

void ReadNiftiType(const NiftiHeader& header, Scan& scan) {
  using enum ScalarType;
  constexpr std::tuple<Id, ScalarType, Id> types[] = {
      {2, UInt8, 1},    {4, Int16, 1},     {8, Int32, 1},      {16, Float32, 1}, {32, Float32, 2},
      {64, Float64, 1}, {128, UInt8, 3},   {256, Int8, 1},     {512, UInt16, 1}, {768, UInt32, 1},
      {1024, Int64, 1}, {1280, UInt64, 1}, {1792, Float64, 2}, {2304, UInt8, 4}};
  const Id code = header.GetInteger(NiftiType);
  const auto* found = std::ranges::find(types, code, [](const auto& entry) { return std::get<0>(entry); });
  if (found == std::end(types))
    Fail("its datatype is {}, but only numbers of 8 to 64 bits can be read", code);
  const Id width = std::get<2>(*found);
  scan.Numbers = {std::get<1>(*found), header.GetOrder()};
  scan.Axes = {{ScanAxis::Along::Components, width}};
  const Id intent = header.IsAnalyze() ? 0 : header.GetInteger(NiftiIntent);
  if (intent / 100 == 30) Fail("it is a CIFTI file, which holds a matrix and no image");
  scan.Kind = width == 2                                      ? VoxelKind::Complex
              : width > 2 || intent == 2003 || intent == 2004 ? VoxelKind::Colour
              : intent == 1004                                ? VoxelKind::Tensor
              : intent == 1005                                ? VoxelKind::LowerTriangle
              : intent == 1006 || intent == 1007              ? VoxelKind::Vector
                                                              : VoxelKind::Unknown;
  // A slope of 0 or NaN stands for no scaling.
  if (const auto slope = header.Get(NiftiScaling); std::isfinite(slope) && slope != 0 && width <= 2) {
    scan.Slope = slope;
    scan.Intercept = std::isfinite(header.Get(NiftiScaling, 1)) ? header.Get(NiftiScaling, 1) : 0;
  }
}

/// The step along an axis in the world, and the origin's coordinate of that number.
std::pair<Vec3f_64, Float64> PlaceNiftiAxis(const NiftiHeader& header, IdComponent axis) {
  if (!header.IsAnalyze() && header.Get(NiftiFormCodes, 1) > 0) {
    return {
        {header.Get(NiftiMatrix, axis), header.Get(NiftiMatrix, 4 + axis), header.Get(NiftiMatrix, 8 + axis)},
        header.Get(NiftiMatrix, 4 * axis + 3)};
  }
  Vec3f_64 step(0);
  const Float64 spacing = Abs(header.Get(NiftiSpacings, axis + 1));
  step[axis] = spacing > 0 ? spacing : 1;
  if (header.IsAnalyze() || header.Get(NiftiFormCodes) <= 0) return {step, 0};
  // The number before the spacings, `qfac`, mirrors the third axis.
  if (axis == 2 && header.Get(NiftiSpacings) < 0) step[axis] = -step[axis];
  Vec3f_64 turn(header.Get(NiftiQuaternion, 0), header.Get(NiftiQuaternion, 1),
                header.Get(NiftiQuaternion, 2));
  // The root would magnify the rounding of a half turn, whose first part is 0.
  const Float64 rest = 1 - MagnitudeSquared(turn);
  const bool isHalfTurn = rest < 1e-7;
  if (isHalfTurn) turn = Normal(turn);
  const Vec3f_64 across = Cross(turn, step) * 2.0;
  return {step + across * (isHalfTurn ? 0 : std::sqrt(rest)) + Cross(turn, across),
          header.Get(NiftiQuaternion, 3 + axis)};
}

}  // namespace

Scan ReadNiftiHeader(const std::string& path) {
  const std::string extension = Lowered(WithoutGz(path).extension().string());
  const std::string headerPath = extension == ".img" ? FindOtherOfPair(path, ".hdr", ".HDR") : path;
  const auto readHeader = [&] { return NiftiHeader(headerPath); };
  const NiftiHeader header = headerPath == path ? readHeader() : InContext(headerPath, readHeader);
  Scan scan;
  scan.Path = path;
  ReadNiftiType(header, scan);
  const Id count = header.GetInteger(NiftiSizes);
  if (count < 1 || count > 7) Fail("it has {} dimensions, but must have 1 to 7", count);
  for (IdComponent axis = 0; axis < 7; ++axis) {
    using enum ScanAxis::Along;
    Id size = axis < count ? header.GetInteger(NiftiSizes, axis + 1) : 1;
    if (axis >= 3 && size == 0) size = 1;
    Vec3f_64 step(header.Get(NiftiSpacings, 4));
    if (axis < 3) std::tie(step, scan.Origin[axis]) = PlaceNiftiAxis(header, axis);
    // The matrix of a single slice may have no third axis.
    if (axis == 2 && size == 1 && step == Vec3f_64(0)) continue;
    scan.Axes.push_back({axis < 3 ? Space : axis == 3 ? Time : Components, size, step});
  }
  if (!header.IsAnalyze()) scan.FirstTime = header.Get(NiftiFirstTime);
  scan.Skip = header.GetInteger(NiftiVoxelStart);
  const bool isPair = extension == ".img" || extension == ".hdr" || !header.HasVoxels();
  if (isPair && extension == ".nii")
    Fail("its header is damaged: it lacks the mark n+1 or n+2 of a .nii file");
  // Four bytes say whether extensions follow the header.
  if (!isPair) scan.Skip = std::max(scan.Skip, header.GetSize() + 4);
  scan.Files = {{isPair && extension != ".img" ? FindOtherOfPair(path, ".img", ".IMG") : path}};
  if (isPair ? Lowered(scan.Files[0].Path).ends_with(".gz") : header.IsCompressed())
    scan.Encoding = VoxelEncoding::Deflated;
  return scan;
}

}  // namespace vizlet::converters::detail
