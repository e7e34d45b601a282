// VTK reads the header and the voxels. It leaves the orientation, the scaling and the times to its caller,
// and does not look at a gzip file's checksum.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <mutex>

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkNIFTIImageHeader.h>
#include <vtkNIFTIImageReader.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>

#include <vizlet/core/Text.h>
#include <vizlet/core/VectorAnalysis.h>

#include "converters/modules/common/Databases.h"
#include "converters/modules/common/Inflate.h"
#include "converters/modules/common/ModuleFormat.h"
#include "converters/modules/common/Scan.h"
#include "converters/text/InputFile.h"
#include "converters/vtk/VtkArrays.h"
#include "converters/vtk/VtkMessages.h"

namespace vizlet::converters::detail {
namespace {

constexpr Int32 FirstHeaderSize = vtkNIFTIImageHeader::NIFTI1HeaderSize;
constexpr Int32 SecondHeaderSize = vtkNIFTIImageHeader::NIFTI2HeaderSize;

/// VTK's reader, made to see all axes after the second as one stack of slices in the file's order. It would
/// otherwise give the first time or all at once, drop the last two axes, and reverse a mirrored scan.
class NiftiSlices : public vtkNIFTIImageReader {
public:
  static NiftiSlices* New() { VTK_STANDARD_NEW_BODY(NiftiSlices); }

  /// The stack, once the header has been checked: its slices, a voxel's numbers, and its first byte.
  int Slices = 0;
  int Width = 1;
  Id Start = 0;

protected:
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputs,
                         vtkInformationVector* outputs) override {
    // VTK warns of a valid header whose two orientations differ in handedness. A bad one still fails.
    GlobalWarningDisplayOff();
    const int isRead = vtkNIFTIImageReader::RequestInformation(request, inputs, outputs);
    GlobalWarningDisplayOn();
    if (isRead == 0 || Slices == 0) return isRead;
    QFac = 1;
    HeaderSize = AsSize(Start);
    Dim[0] = 3;
    Dim[3] = Slices;
    DataExtent[5] = Slices - 1;
    NumberOfScalarComponents = Width;
    vtkInformation* const output = outputs->GetInformationObject(0);
    output->Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), DataExtent, 6);
    vtkDataObject::SetPointDataActiveScalarInfo(output, DataScalarType, Width);
    // The checksum is that of the bytes as they are stored.
    SwapBytes = 0;
    return 1;
  }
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

/// The type of the numbers, and how many of them a voxel has.
std::pair<ScalarType, int> FindNiftiType(int code) {
  using enum ScalarType;
  using Header = vtkNIFTIImageHeader;
  constexpr std::tuple<int, ScalarType, int> types[] = {
      {Header::TypeInt8, Int8, 1},         {Header::TypeUInt8, UInt8, 1},
      {Header::TypeInt16, Int16, 1},       {Header::TypeUInt16, UInt16, 1},
      {Header::TypeInt32, Int32, 1},       {Header::TypeUInt32, UInt32, 1},
      {Header::TypeInt64, Int64, 1},       {Header::TypeUInt64, UInt64, 1},
      {Header::TypeFloat32, Float32, 1},   {Header::TypeFloat64, Float64, 1},
      {Header::TypeComplex64, Float32, 2}, {Header::TypeComplex128, Float64, 2},
      {Header::TypeRGB24, UInt8, 3},       {Header::TypeRGBA32, UInt8, 4}};
  for (const auto& [known, type, width] : types) {
    if (known == code) return {type, width};
  }
  Fail("its datatype is {}, but only numbers of 8 to 64 bits can be read", code);
}

/// One number of the start of a header.
template <Arithmetic T>
T PeekAtHeader(const std::string& head, std::size_t offset, std::endian order) {
  T number{};
  constexpr ScalarType type = cont::ScalarTypeOf<T>();
  CopyNumbers(&head[offset], {type, order}, reinterpret_cast<char*>(&number), type, 1);
  return number;
}

VoxelKind FindNiftiKind(int intent, int width) {
  using Header = vtkNIFTIImageHeader;
  if (intent / 100 == 30) Fail("it is a CIFTI file, which holds a matrix and no image");
  if (width > 1) return width == 2 ? VoxelKind::Complex : VoxelKind::Colour;
  if (intent == Header::IntentRGBVector || intent == Header::IntentRGBAVector) return VoxelKind::Colour;
  if (intent == Header::IntentDispVect || intent == Header::IntentVector) return VoxelKind::Vector;
  if (intent == Header::IntentSymMatrix) return VoxelKind::LowerTriangle;
  return intent == Header::IntentGenMatrix ? VoxelKind::Tensor : VoxelKind::Unknown;
}

/// The step along an axis in the world, and the origin's coordinate of that number.
std::pair<Vec3f_64, Float64> PlaceNiftiAxis(vtkNIFTIImageHeader& header, IdComponent axis) {
  if (header.GetSFormCode() > 0) {
    const double* const rows[] = {header.GetSRowX(), header.GetSRowY(), header.GetSRowZ()};
    return {{rows[0][axis], rows[1][axis], rows[2][axis]}, rows[axis][3]};
  }
  Vec3f_64 step(0);
  const Float64 spacing = Abs(header.GetPixDim(axis + 1));
  step[axis] = spacing > 0 ? spacing : 1;
  if (header.GetQFormCode() <= 0) return {step, 0};
  // The number before the spacings, `qfac`, mirrors the third axis.
  if (axis == 2 && header.GetPixDim(0) < 0) step[axis] = -step[axis];
  Vec3f_64 turn(header.GetQuaternB(), header.GetQuaternC(), header.GetQuaternD());
  // The root would magnify the rounding of a half turn, whose first part is 0.
  const Float64 rest = 1 - MagnitudeSquared(turn);
  const bool isHalfTurn = rest < 1e-7;
  if (isHalfTurn) turn = Normal(turn);
  const Vec3f_64 across = Cross(turn, step) * 2.0;
  return {step + across * (isHalfTurn ? 0 : std::sqrt(rest)) + Cross(turn, across),
          Vec3f_64(header.GetQOffsetX(), header.GetQOffsetY(), header.GetQOffsetZ())[axis]};
}

class NiftiFile {
public:
  explicit NiftiFile(const std::string& path) : path_(path), headerPath_(path), voxelPath_(path) {
    const std::string extension = Lowered(WithoutGz(path).extension().string());
    if (extension == ".img") headerPath_ = FindOtherOfPair(path, ".hdr", ".HDR");
    if (extension == ".hdr") voxelPath_ = FindOtherOfPair(path, ".img", ".IMG");
    OnPart(headerPath_, [&] { ReadHeader(); });
    OnPart(voxelPath_, [&] {
      const InputFile file(voxelPath_);
      const Id bytes = start_ + count_ * static_cast<Id>(GetSize(scan_.Type));
      scan_.IsRaw = !IsGzip(file.GetBytes());
      CheckLength(file.GetBytes(), AsSize(scan_.IsRaw ? bytes : bytes / MostInflation));
    });
  }

  const Scan& GetScan() const { return scan_; }

  /// Consecutive numbers that fill whole slices. A compressed file is read whole, and kept if more is in it.
  UnknownArrayHandle Read(Id first, Id count) {
    if (scan_.IsRaw || count == count_) return ReadSlices(first, count);
    const std::lock_guard lock(mutex_);
    if (!whole_.IsValid()) whole_ = ReadSlices(0, count_);
    const Run run{0, first, 0, count};
    return Splice({&whole_, 1}, {&run, 1}, count);
  }

private:
  void OnPart(const std::string& part, const std::function<void()>& work) const {
    part == path_ ? work() : InContext(part, work);
  }

  vtkSmartPointer<NiftiSlices> MakeReader() const {
    auto reader = vtkSmartPointer<NiftiSlices>::New();
    reader->SetFileName(path_.c_str());
    if (headerPath_ != voxelPath_) {
      const vtkNew<vtkStringArray> pair;
      for (const std::string& name : {headerPath_, voxelPath_}) pair->InsertNextValue(name);
      reader->SetFileNames(pair);
    }
    return reader;
  }

  /// VTK 9.1 may crash on a datatype that it does not know, so that is looked at first.
  void CheckType(const std::string& head) {
    if (std::ssize(head) < FirstHeaderSize) Fail("it is cut short: it ends inside its header");
    const auto hasSize = [&](Int32 size) { return PeekAtHeader<Int32>(head, 0, order_) == size; };
    if (!hasSize(FirstHeaderSize) && !hasSize(SecondHeaderSize)) order_ = std::endian::big;
    const bool isSecond = head[4] == 'n' && (head[5] == '+' || head[5] == 'i') && head[6] >= '2' &&
                          head[6] <= '9' && head[7] == 0;
    if (!hasSize(isSecond ? SecondHeaderSize : FirstHeaderSize))
      Fail("it does not start as a NIfTI or Analyze header does");
    // VTK tells the byte order by the count of dimensions.
    const Id count = isSecond ? PeekAtHeader<Int64>(head, 16, order_) : PeekAtHeader<Int16>(head, 40, order_);
    if (count < 1 || count > 7) Fail("it has {} dimensions, but must have 1 to 7", count);
    std::tie(scan_.Type, width_) = FindNiftiType(PeekAtHeader<Int16>(head, isSecond ? 12 : 70, order_));
  }

  void ReadHeader() {
    const std::string head = InflateStart(headerPath_, FirstHeaderSize);
    CheckType(head);
    const vtkSmartPointer<NiftiSlices> reader = MakeReader();
    if (!CatchVtkMessage([&] { reader->UpdateInformation(); }).empty())
      Fail("its header is cut short or damaged");
    vtkNIFTIImageHeader& header = *reader->GetNIFTIHeader();
    const std::string_view mark = header.GetMagic();
    start_ = header.GetVoxOffset();
    if (start_ < 0 || start_ > MostItems) Fail("its voxels cannot start at byte {}", start_);
    if (headerPath_ == voxelPath_) {
      if (!mark.starts_with("n+")) Fail("its header is damaged: it lacks the mark n+1 or n+2 of a .nii file");
      // Four bytes after the header say whether extensions follow.
      start_ = std::max<Id>(start_, (mark.starts_with("n+1") ? FirstHeaderSize : SecondHeaderSize) + 4);
    }
    scan_.Kind = FindNiftiKind(header.GetIntentCode(), width_);
    scan_.FirstTime = header.GetTOffset();
    DescribeAxes(header);
    Vec2f_64 scaling(header.GetSclSlope(), header.GetSclInter());
    // SPM keeps the scaling of an Analyze file where NIfTI has it, and VTK clears it.
    if (mark.empty())
      scaling = {PeekAtHeader<Float32>(head, 112, order_), PeekAtHeader<Float32>(head, 116, order_)};
    // A slope of 0 or NaN stands for no scaling.
    if (!std::isfinite(scaling[0]) || scaling[0] == 0 || width_ > 2) return;
    scan_.Slope = scaling[0];
    scan_.Intercept = std::isfinite(scaling[1]) ? scaling[1] : 0;
  }

  void DescribeAxes(vtkNIFTIImageHeader& header) {
    using enum ScanAxis::Along;
    scan_.Axes = {{Components, width_}};
    for (IdComponent axis = 0; axis < 7; ++axis) {
      Id size = axis < header.GetDim(0) ? header.GetDim(axis + 1) : 1;
      if (axis >= 3 && size == 0) size = 1;
      Vec3f_64 step(header.GetPixDim(4));
      if (axis < 3) std::tie(step, scan_.Origin[axis]) = PlaceNiftiAxis(header, axis);
      // The matrix of a single slice may have no third axis.
      if (axis == 2 && size == 1 && step == Vec3f_64(0)) continue;
      scan_.Axes.push_back({axis < 3 ? Space : axis == 3 ? Time : Components, size, step});
    }
    count_ = CountNumbers(scan_);
    const Id perRow = width_ * scan_.Axes[1].Size;
    perSlice_ = perRow * scan_.Axes[2].Size;
    if (!cont::FitsNarrowIndices(std::max(count_ / perSlice_, 8 * perRow)))
      Fail("it has more than the limit of 2^31 slices, or of 2^28 numbers in a row");
  }

  UnknownArrayHandle ReadSlices(Id first, Id count) const {
    const vtkSmartPointer<NiftiSlices> reader = MakeReader();
    reader->Slices = static_cast<int>(count / perSlice_);
    reader->Width = width_;
    reader->Start = start_ + first * static_cast<Id>(GetSize(scan_.Type));
    UnknownArrayHandle numbers;
    OnPart(voxelPath_, [&] {
      if (const std::string message = CatchVtkMessage([&] { reader->Update(); }); !message.empty())
        Fail("it is cut short or damaged: {}", message);
      numbers = Regroup(BorrowArray(*reader->GetOutput()->GetPointData()->GetScalars()), 1);
      if (numbers.GetNumberOfValues() != count || numbers.GetComponentType() != scan_.Type)
        Fail("it has changed since it was opened");
      if (scan_.IsRaw) return;
      // A file of several gzip members, or with more after its voxels, has to be inflated again.
      const InputFile file(voxelPath_);
      if (!EndsWithChecksumOf(file.GetBytes(), {InflateStart(voxelPath_, AsSize(start_)), GetBytes(numbers)}))
        Inflate(file.GetBytes());
    });
    if (order_ == std::endian::native) return numbers;
    const NewArray swapped(scan_.Type, count);
    CopyNumbers(GetBytes(numbers).data(), {scan_.Type, order_}, swapped.Bytes, scan_.Type, count);
    return swapped.Array;
  }

  std::string path_, headerPath_, voxelPath_;
  Scan scan_;
  std::endian order_ = std::endian::little;
  /// The first voxel's byte, and the numbers in a voxel, in a slice and in the file.
  Id start_ = 0;
  int width_ = 1;
  Id perSlice_ = 0;
  Id count_ = 0;
  std::mutex mutex_;
  UnknownArrayHandle whole_;
};

plugin::FileReader OpenNifti(const std::string& path) {
  const auto file = std::make_shared<NiftiFile>(path);
  return OpenScan(file->GetScan(), [file](Id first, Id count) { return file->Read(first, count); });
}

}  // namespace
}  // namespace vizlet::converters::detail

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  AddModuleFormat(plugin, "nifti", "NIfTI", ".nii", OpenNifti);
}
