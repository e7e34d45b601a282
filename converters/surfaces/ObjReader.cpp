#include <algorithm>
#include <cmath>
#include <cstring>

#include <sys/mman.h>
#include <unistd.h>
#include <vtkOBJReader.h>

#include "converters/Vtk.h"
#include "converters/detail/Cells.h"
#include "converters/detail/OutputFile.h"
#include "converters/detail/Scanner.h"
#include "converters/detail/VtkMessages.h"
#include "converters/surfaces/Surfaces.h"

namespace vizlet::converters::detail {
namespace {

/// Checks every statement that VTK's reader takes, and spells it in the one way that it cannot misread. That
/// reader looks indices up unchecked, and takes a damaged number for its first digits.
class ObjCleaner {
public:
  ObjCleaner(const InputFile& file, OutputFile& clean) : scanner_(file, file.GetText()) {
    bool hasOthers = false;
    for (std::string_view keyword; !(keyword = scanner_.Word()).empty(); scanner_.Line()) {
      line_ = keyword;
      if (const auto* kind = std::ranges::find(Keywords, keyword); kind != std::end(Keywords)) {
        CleanNumbers(AsSize(kind - std::begin(Keywords)));
      } else if (keyword == "f" || keyword == "l" || keyword == "p") {
        CleanCorners(keyword == "f" ? 3 : keyword == "l" ? 2 : 1);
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

  std::vector<Float64> Points;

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

  void CleanCorners(int fewest) {
    int corners = 0;
    for (std::string_view word; !(word = NextWord()).empty(); ++corners) {
      std::string_view rest = word;
      for (std::size_t kind = 0; kind < counts_.size() && !rest.empty(); ++kind) {
        const std::string_view digits = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
        // Only faces have textures and normals.
        if (kind > 0 && fewest < 3) break;
        line_ += kind == 0 ? ' ' : '/';
        if (kind == 1 && digits.empty() && !rest.empty()) continue;
        Int32 index = 0;
        if (!ParseNumber(digits, index) || index == 0 || index < -counts_[kind])
          scanner_.FailHere(Quoted(word) + " is not an index that the file has");
        const Id number = index > 0 ? index : counts_[kind] + 1 + index;
        highest_[kind] = std::max(highest_[kind], number);
        AppendNumber(line_, number);
      }
    }
    if (corners < fewest)
      scanner_.FailHere(fmt::format("at least {} vertices are needed, but there are {}", fewest, corners));
  }

  Scanner scanner_;
  std::string line_;
  std::array<Id, 3> counts_{};
  std::array<Id, 3> highest_{};
};

}  // namespace

DataSet ReadObj(const InputFile& file) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> memory(fdopen(memfd_create("obj", MFD_CLOEXEC), "r"),
                                                               std::fclose);
  if (!memory) Fail("{}", std::strerror(errno));
  const std::string cleanPath = fmt::format("/proc/self/fd/{}", fileno(memory.get()));
  OutputFile clean(cleanPath);
  const UnknownArrayHandle exact =
      Regroup(cont::make_ArrayHandleMove(std::move(ObjCleaner(file, clean).Points)), 3);
  clean.Close();

  const vtkNew<vtkOBJReader> reader;
  reader->SetFileName(cleanPath.c_str());
  if (const std::string message = CatchVtkMessage([&] { reader->Update(); }); !message.empty())
    Fail("{}", message);
  DataSet data = FromVtk(*reader->GetOutput()).GetLeaves().at(0);
  // VTK 9.1 rounds the points. Unless it has also split them at the seams of a texture, they are restored.
  const auto rounded = [](const UnknownArrayHandle& points) { return points.ConvertTo(ScalarType::Float32); };
  if (SameValues(rounded(exact), rounded(GetExplicitPoints(data))))
    data.AddCoordinateSystem(PointsName, exact);
  return data;
}

}  // namespace vizlet::converters::detail
