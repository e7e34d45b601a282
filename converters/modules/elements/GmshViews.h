// What Gmsh calls views: named results, each at one or more steps.
#pragma once

#include <map>

#include "converters/modules/elements/GmshMesh.h"

namespace vizlet::converters::detail {

/// The sections that hold one step of a view, one for each partition.
struct GmshStep {
  struct Part {
    /// From the first record on.
    GmshSection Records;
    Id Count;
    Id Partition;
    std::string Scheme;
  };
  Id Index;
  Float64 Time;
  std::vector<Part> Parts = {};
};

struct GmshView {
  enum class Kind { Nodes, Elements, ElementNodes };

  Kind On;
  /// Without values.
  Field Header;
  std::vector<GmshStep> Steps = {};
};

/// Reads the headers of the sections of results. The views have different names, and their steps are in
/// order.
std::vector<GmshView> ListGmshViews(const InputFile& file, const std::vector<GmshSection>& sections);

/// Puts the values of views on a mesh.
class GmshValues {
public:
  /// `separates` is as it was for the mesh.
  GmshValues(const InputFile& file, const std::vector<GmshSection>& sections, GmshMesh& mesh, bool separates);

  /// NaN where the file has no value, but that an element on the boundary takes those of its cell.
  Field Read(const GmshView& view, const GmshStep& step);

private:
  /// Polynomials: each row of `Coefficients` has a factor for each row of `Exponents`.
  struct Basis {
    std::vector<std::vector<Float64>> Coefficients;
    std::vector<std::vector<Float64>> Exponents;
  };
  /// For each node of an element, the weights of a record's values.
  using Weights = std::vector<std::vector<Float64>>;

  void ReadScheme(Scanner text);
  const Weights& GetWeights(const std::string& scheme, UInt8 type, Id values);
  bool ReadAtNodesOfCell(const GmshStep::Part& part, Id cell, std::span<const Float64> record, Id components,
                         Float64* to);
  void FindBoundedCells();
  void FillBoundary(const GmshView& view, const std::vector<bool>& given, Float64* values);
  UnknownArrayHandle ToPoints(const GmshView& view, const NewArray& values,
                              const std::vector<bool>& given) const;

  const InputFile& file_;
  GmshMesh& mesh_;
  bool separates_;
  /// By the scheme's name and the topology.
  std::map<std::pair<std::string, int>, Basis> bases_;
  std::map<std::tuple<std::string, UInt8, Id>, Weights> weights_;
  /// Each cell of a lower dimension that bounds just one of the highest, and that one.
  std::optional<std::vector<std::array<Id, 2>>> bounded_;
};

}  // namespace vizlet::converters::detail
