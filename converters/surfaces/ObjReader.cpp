#include <algorithm>
#include <cmath>
#include <cstring>

#include <sys/mman.h>
#include <unistd.h>
#include <vtkOBJReader.h>
#include <vtkPointData.h>

#include "converters/Vtk.h"

#include <vizlet/cont/Append.h>

#include "converters/detail/OutputFile.h"
#include "converters/detail/Polygonal.h"
#include "converters/detail/Scanner.h"
#include "converters/detail/VtkMessages.h"
#include "converters/surfaces/Surfaces.h"

namespace vizlet::converters::detail {
namespace {

/// Checks every statement that VTK's reader takes, and spells it in the one way that it cannot misread. That
/// reader looks indices up unchecked, and takes a damaged number for its first digits. Vertices and lines are
/// kept from it, since it may drop them.
class ObjCleaner {
public:
  ObjCleaner(const InputFile& file, OutputFile& clean) : scanner_(file, file.GetText()) {
    bool hasOthers = false;
    for (std::string_view keyword; !(keyword = scanner_.Word()).empty(); scanner_.Line()) {
      line_ = keyword;
      if (const auto* kind = std::ranges::find(Keywords, keyword); kind != std::end(Keywords)) {
        CleanNumbers(AsSize(kind - std::begin(Keywords)));
      } else if (keyword == "f") {
        CleanCorners(3, nullptr);
      } else if (keyword == "l" || keyword == "p") {
        CleanCorners(keyword == "l" ? 2 : 1, &Loose[keyword == "l" ? Lines : Vertices]);
        continue;
      } else if (keyword == "g" || keyword == "usemtl") {
        line_ += fmt::format(" {}", TrimBlanks(Scanner(scanner_).Line()));
      } else {
        hasOthers = hasOthers || !keyword.starts_with('#');
        continue;
      }
      clean.Write(line_ += '\n');
    }
    if (Points.empty() && hasOthers) Fail("it has no vertices, so it is cut short or is not Wavefront OBJ");
    for (std::size_t kind = 0; kind < counts_.size(); ++kind) {
      if (highest_[kind] > counts_[kind])
        Fail(R"(it uses "{}" number {}, but has {} of them)", Keywords[kind], highest_[kind], counts_[kind]);
    }
  }

  bool HasCornerValues() const { return highest_[1] + highest_[2] > 0; }

  std::vector<Float64> Points;
  /// The vertices and the lines.
  std::array<ListsBuilder, 2> Loose;

private:
  /// In the order of a corner's indices.
  static constexpr std::string_view Keywords[] = {"v", "vt", "vn"};

  /// The next word of the statement, which a backslash continues and a comment ends.
  std::string_view NextWord() {
    std::string_view word = scanner_.WordOnLine();
    for (; word == "\\"; word = scanner_.WordOnLine()) scanner_.Line();
    return word.starts_with('#') ? std::string_view() : word;
  }

  void CleanNumbers(std::size_t kind) {
    for (int axis = 0; axis < (kind == 1 ? 2 : 3); ++axis) {
      const std::string_view word = NextWord();
      Float64 number = 0;
      // A texture may have one dimension.
      if (word.empty() && (kind != 1 || axis == 0)) scanner_.FailHere("a number is missing");
      if (!word.empty() && !ParseNumber(word, number))
        scanner_.FailHere(ExplainBadNumber(word, ScalarType::Float64));
      if (!std::isfinite(static_cast<Float32>(number)))
        scanner_.FailHere(Quoted(word) + " is not a finite number");
      AppendNumber(line_ += ' ', number);
      if (kind == 0) Points.push_back(number);
    }
    ++counts_[kind];
  }

  void CleanCorners(int fewest, ListsBuilder* loose) {
    int corners = 0;
    for (std::string_view word; !(word = NextWord()).empty(); ++corners) {
      std::string_view rest = word;
      for (std::size_t kind = 0; kind < counts_.size() && !rest.empty(); ++kind) {
        const std::string_view digits = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
        // Only faces have textures and normals.
        if (kind > 0 && loose != nullptr) break;
        line_ += kind == 0 ? ' ' : '/';
        if (kind == 1 && digits.empty() && !rest.empty()) continue;
        Int32 index = 0;
        if (!ParseNumber(digits, index) || index == 0 || index < -counts_[kind])
          scanner_.FailHere(Quoted(word) + " is not an index that the file has");
        const Id number = index > 0 ? index : counts_[kind] + 1 + index;
        highest_[kind] = std::max(highest_[kind], number);
        AppendNumber(line_, number);
        if (loose != nullptr) loose->Items.push_back(number - 1);
      }
    }
    if (loose != nullptr) loose->EndList();
    if (corners < fewest)
      scanner_.FailHere(fmt::format("at least {} vertices are needed, but there are {}", fewest, corners));
  }

  Scanner scanner_;
  std::string line_;
  std::array<Id, 3> counts_{};
  std::array<Id, 3> highest_{};
};

/// VTK hands over the file's lists of normals and texture coordinates whatever their lengths.
void FitPointArrays(vtkPolyData& mesh, bool areUsed) {
  for (int index = mesh.GetPointData()->GetNumberOfArrays() - 1; index >= 0; --index) {
    vtkDataArray* const array = mesh.GetPointData()->GetArray(index);
    const std::vector<Float64> zeros(AsSize(array->GetNumberOfComponents()));
    if (array->GetNumberOfTuples() != mesh.GetNumberOfPoints() && !areUsed) {
      mesh.GetPointData()->RemoveArray(index);
      continue;
    }
    while (array->GetNumberOfTuples() < mesh.GetNumberOfPoints()) array->InsertNextTuple(zeros.data());
    array->SetNumberOfTuples(mesh.GetNumberOfPoints());
  }
}

/// The array after `before` values of `filler`.
UnknownArrayHandle Pad(const UnknownArrayHandle& array, Id before, Int8 filler) {
  const Id components = array.GetNumberOfComponents();
  const UnknownArrayHandle fill =
      cont::make_ArrayHandleMove(std::vector(AsSize(before * components), filler));
  const std::array runs{Run{1, 0, 0, before}, Run{0, 0, before, array.GetNumberOfValues()}};
  return Splice(std::array{array, Regroup(fill.ConvertTo(array.GetComponentType()), components)}, runs,
                CountValues(runs));
}

/// VTK's faces with the file's vertices and lines. Where VTK has given each corner a point of its own, the
/// file's points come first, for the others to use.
DataSet AddLooseCells(const DataSet& faces, const UnknownArrayHandle& exact, bool isSplit,
                      std::array<ListsBuilder, 2>& loose) {
  PolygonalCells groups{loose[Vertices].Finish(), loose[Lines].Finish(), GetCellLists(faces.GetCellSet())};
  const Id looseCount = groups[Vertices].GetCount() + groups[Lines].GetCount();
  if (looseCount == 0) return faces;
  const Id shift = isSplit ? exact.GetNumberOfValues() : 0;
  const Id count = shift + faces.GetNumberOfPoints();
  groups[Polygons] = SpliceLists({&groups[Polygons], 1}, std::array{Run{0, 0, 0, faces.GetNumberOfCells()}},
                                 {&shift, 1}, count);
  const std::array points{exact, GetExplicitPoints(faces).ConvertTo(ScalarType::Float64)};
  DataSet data = MakePolygonal(
      Splice(points, std::array{Run{0, 0, 0, shift}, Run{1, 0, shift, count - shift}}, count), groups);
  for (const Field& field : faces.GetFields()) {
    const Id before = field.IsPointField() ? shift : field.IsCellField() ? looseCount : 0;
    data.AddField(before > 0 ? field.WithData(Pad(field.GetData(), before, field.IsCellField() ? -1 : 0))
                             : field);
  }
  return data;
}

}  // namespace

DataSet ReadObj(const InputFile& file) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> memory(fdopen(memfd_create("obj", MFD_CLOEXEC), "r"),
                                                               std::fclose);
  if (!memory) Fail("{}", std::strerror(errno));
  const std::string cleanPath = fmt::format("/proc/self/fd/{}", fileno(memory.get()));
  OutputFile clean(cleanPath);
  ObjCleaner cleaner(file, clean);
  const UnknownArrayHandle exact = Regroup(cont::make_ArrayHandleMove(std::move(cleaner.Points)), 3);
  clean.Close();

  const vtkNew<vtkOBJReader> reader;
  reader->SetFileName(cleanPath.c_str());
  if (const std::string message = CatchVtkMessage([&] { reader->Update(); }); !message.empty())
    Fail("{}", message);
  FitPointArrays(*reader->GetOutput(), cleaner.HasCornerValues());
  DataSet data = FromVtk(*reader->GetOutput()).GetLeaves().at(0);
  // VTK 9.1 rounds the points. Unless it has also split them at the seams of a texture, they are restored.
  const auto rounded = [](const UnknownArrayHandle& points) { return points.ConvertTo(ScalarType::Float32); };
  const bool isSplit = !cont::HaveSameValues(rounded(exact), rounded(GetExplicitPoints(data)));
  if (!isSplit) data.AddCoordinateSystem(PointsName, exact);
  return AddLooseCells(data, exact, isSplit, cleaner.Loose);
}

}  // namespace vizlet::converters::detail
