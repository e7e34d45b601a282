// Every built-in filter gives the same answer however its mesh is numbered, split, wound or placed. An answer
// is compared by what does not depend on order: the integrals of its fields and coordinates, or a table's
// numbers.
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include <vizlet/pipeline/Step.h>
#include <vizlet/trials/Totals.h>

#include "plugins/invariance/Changes.h"
#include "support/MeshKinds.h"
#include "support/NeededSettings.h"

namespace vizlet::test::invariance {

using Names = std::set<std::string>;

struct Trial {
  /// A filter and its settings. A value that starts with `@` is a place, and one with `^` a direction.
  std::string Line;
  /// The meshes on which it must answer.
  Names Kinds;
  /// The changes that are meant to alter this answer.
  Names Exempt = {};
  /// The fields or columns that go by order or by a free choice.
  Names Free = {};
  Float64 Tolerance = 2e-5;
};

const Names Solids{"tetrahedra", "mixed", "rectilinear", "quadratic tetrahedra"};
const Names Straight{"tetrahedra", "mixed", "rectilinear", "triangles"};
const Names Any{"tetrahedra", "mixed", "rectilinear", "quadratic tetrahedra", "triangles"};
/// These store a point several times, which shows where a filter counts points or looks for their neighbours.
const Names Repeating{"blocks", "own points", "patches"};

const std::vector<Trial> Trials{
    {"calculator expression=scalar*weight+mag(vector)", Any},
    {"cell-centers", Any, {"boundary faces", "patches"}},  // A face has a centre too.
    {"cell-size", Any},
    {"cell-to-point", Any},
    {"clip origin=@0.1,0,0.05 normal=^1,2,3", Any},
    {"clip by=value field=weight value=0.1", {"tetrahedra", "triangles"}},
    {"components field=vector", Any, {"turning"}},
    {"connectivity",
     Any,
     {"blocks", "boundary faces", "patches"}},  // Blocks are apart, and faces count as cells.
    {"contour field=scalar values=0.21 normals=true", Straight},
    {"contour field=weight values=0.1", {"tetrahedra", "triangles"}},
    {"decimate fraction=0.5", {"flat triangles"}, {}, {"weight"}},
    {"difference other=sheet tolerance=9", Any},
    {"distance to=sheet", Any},
    {"elevation origin=@0,0,1 direction=^1,1,0", Any},
    {"estimate-normals k=7", {"triangles"}, Repeating},
    {"extract-block", Any, {"blocks"}},
    {"extract-cells by=sphere center=@-1,-1,-1 radius=3.1", Any},
    {"feature-edges", Any, {}, {"weight"}},
    {"force pressure=scalar shear=vector center=@1,2,3", {"triangles"}, {"reversed windings"}},
    {"glyphs shape=line orient=vector factor=0.1", Any, Repeating},
    {"gradient field=vector vorticity=true divergence=true q-criterion=true", Any},
    {"gradient field=weight", Any},
    {"histogram field=weight bins=5", Any},
    {"history point=@0.11,0.23,-0.37", Any},
    {"history point=@0.11,0.23,-0.37 on=cells", Solids},
    {"integrate", Any},
    {"isovolume field=scalar min=-0.41 max=0.62", Straight},
    {"keep-fields fields=scalar", Any},
    {"koch iterations=1", {"lines"}, {"turning"}},  // It draws in x and y.
    {"magnitude field=vector", Any},
    {"merge-blocks merge-points=true", Any},
    {"merge-points", Any},
    {"mesh-quality measure=edge-ratio", Any},
    {"normals", {"triangles"}, {"blocks"}},  // Patches meet at an edge.
    {"pathlines field=vector from=line start=@0.3,0.1,-0.5 end=@0.5,0.2,0.4 count=2 time=4 step=0.02",
     Solids,
     {},
     {"weight"},
     2e-3},
    {"point-spacing k=5", {"tetrahedra", "triangles"}, Repeating},
    {"point-to-cell", Any},
    {"probe point=@0.11,0.23,-0.37", Solids},
    {"reflect origin=@1.5,0,0 normal=^1,0.2,0", Any},
    {"rename-field field=scalar name=other", Any},
    {"resample low=@-0.83,-0.71,-0.77 high=@0.79,0.87,0.73 size=4,4,4",
     Solids,
     {"turning"}},  // Its grid is upright.
    {"sample-line start=@-1.3,-0.73,-0.61 end=@0.9,0.8,0.7 count=9", Solids},
    {"select near=@0.11,0.23,-0.37", Solids},
    {"select where=weight>0.1", Any},
    {"select take=points near=@0.11,0.23,-0.37", Any, Repeating},
    {"select take=faces near=@0.11,0.23,-3", Solids, {}, {"weight"}},
    {"slice origin=@0.1,0,0.05 normal=^1,2,3", Any},
    // A face between two cells has the cell fields of the one with the lower coordinates.
    {"slice origin=@0,0,0 normal=^0,0,1", {"tetrahedra", "mixed", "rectilinear"}, {}, {"weight"}},
    {"smooth iterations=2", {"triangles"}, {"blocks"}},  // A patch keeps its boundary.
    {"smooth-fields k=7", {"triangles"}, Repeating},
    {"statistics field=weight", Any, {}, {"min-index", "max-index", "min-block", "max-block"}},
    {"statistics field=scalar", Any, {"own points"}, {"min-index", "max-index", "min-block", "max-block"}},
    {"statistics-over-time field=weight", Any},
    {"streamlines field=vector from=line start=@0.3,0.1,-0.5 end=@0.5,0.2,0.4 count=2 length=4 step=0.02",
     Solids,
     {},
     {"weight"},
     2e-3},
    {"sub-grid i=0,2",
     {"rectilinear"},
     {"renumbering", "pieces", "pieces with ghosts", "blocks", "own points", "boundary faces", "patches"}},
    {"surface", Any, {}, {"weight"}},  // A stored face keeps its own values.
    {"surface", Any, {"boundary faces", "patches"}},
    {"tensor-invariants field=tensor", Any},
    {"threshold field=weight min=0.1", Any},
    {"time-average", Any, {"turning"}},  // Extremes are taken by component.
    {"transform angle=30 axis=^1,2,3 center=@0,0,0 translate=^1,0,0", Any},
    {"triangulate", Straight},
    {"tubes radius=0.01 sides=64 caps=false", {"lines"}},
    {"warp field=vector scale=0.1", Any}};

/// Point fields are linear, so that they do not depend on how a cell is cut up.
DataSet WithLinearFields(DataSet mesh) {
  std::vector<Float64> scalars;
  std::vector<Vec3f_64> vectors;
  std::vector<Vec<Float64, 6>> tensors;
  const auto points = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
  for (const Vec3f_64& at : points.ReadSpan()) {
    scalars.push_back(at[0] + 0.53 * at[1] + 0.31 * at[2]);
    vectors.emplace_back(0.11 - at[1], at[0] + 0.1 * at[2], 0.3 + 0.1 * at[2]);
    tensors.push_back({at[0], at[1], at[2], 1, 2, 3 + at[0]});
  }
  std::vector<Float64> weights;
  for (Id cell = 0; cell < mesh.GetNumberOfCells(); ++cell)
    weights.push_back(Sin(static_cast<Float64>(cell + 1)));
  mesh.AddPointField("scalar", scalars);
  // The second input has this one too.
  mesh.AddPointField("pressure", scalars);
  mesh.AddPointField("vector", vectors);
  mesh.AddPointField("tensor", tensors);
  mesh.AddCellField("weight", weights);
  return mesh;
}

DataSet MakeKind(const std::string& kind) {
  if (kind == "lines")
    return detail::OnSheet(
        {{CELL_SHAPE_LINE, {0, 1}}, {CELL_SHAPE_LINE, {1, 6}}, {CELL_SHAPE_LINE, {6, 11}}});
  if (kind == "flat triangles") return Filtered("triangulate", {}, trials::MakeGrid({5, 5, 1}));
  DataSet mesh = MakeMeshKinds().at(kind);
  if (kind != "triangles") return mesh;
  // No two neighbours of a point are equally far from it.
  const auto points = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
  for (Float64 step = 0; Vec3f_64 & at : points.WriteSpan()) at += 0.05 * Sin(Vec3f_64(1, 2, 3) * ++step);
  mesh.AddCoordinateSystem("points", points);
  return mesh;
}

/// A trial's settings for a mesh that has been moved.
pipeline::Step Placed(const std::string& line, const Frame& frame) {
  std::vector<std::string> words;
  std::istringstream all(line);
  for (std::string word; all >> word; words.push_back(word)) {
    const std::size_t mark = word.find_first_of("@^");
    if (mark == std::string::npos) continue;
    Vec3f_64 v;
    char comma = 0;
    std::istringstream(word.substr(mark + 1)) >> v[0] >> comma >> v[1] >> comma >> v[2];
    v = frame.Turn(v) + (word[mark] == '@' ? frame.Shift : Vec3f_64(0));
    word = word.substr(0, mark) + FormatNumber(v[0]) + ',' + FormatNumber(v[1]) + ',' + FormatNumber(v[2]);
  }
  return pipeline::ParseStep(words);
}

using Answer = trials::Totals;

Answer FindAnswer(const Trial& trial, const Changed& input) {
  const pipeline::Step step = Placed(trial.Line, input.Place);
  const auto readMoved = [&](const std::string&) {
    return DataTree(input.Place.Move(trials::MakeSecondInput()));
  };
  const DataTree output = pipeline::RunFilter(GetBuiltIns(), *GetBuiltIns().GetFilter(step.Filter),
                                              step.Values, input.Data, readMoved)
                              .Output.MapLeaves([&](const DataSet& leaf) {
                                return input.Place.Inverse().Move(CloseSeams(leaf));
                              });
  return trials::FindTotals(GetBuiltIns(), output);
}

std::string NameFilter(const Trial& trial) { return trial.Line.substr(0, trial.Line.find(' ')); }

class Invariance : public testing::TestWithParam<std::string> {};

TEST_P(Invariance, TheAnswerDoesNotDependOnHowTheMeshIsStoredOrPlaced) {
  std::mt19937 random(16);
  int compared = 0;
  for (const Trial& trial : Trials) {
    if (NameFilter(trial) != GetParam()) continue;
    for (const std::string& kind : trial.Kinds) {
      const DataSet mesh = WithLinearFields(MakeKind(kind));
      const Answer wanted = FindAnswer(trial, {mesh});
      ASSERT_FALSE(wanted.empty()) << trial.Line << " on " << kind;
      for (const auto& [change, changed] : MakeChanges(mesh, Solids.contains(kind), random)) {
        if (trial.Exempt.contains(change)) continue;
        Answer found;
        EXPECT_NO_THROW(found = FindAnswer(trial, changed))
            << trial.Line << " on " << kind << " after " << change;
        ++compared;
        for (const auto& [name, values] : wanted) {
          if (trial.Free.contains(name)) continue;
          EXPECT_THAT(found[name],
                      testing::Pointwise(testing::NanSensitiveDoubleNear(trial.Tolerance), values))
              << name << " of " << trial.Line << " on " << kind << " after " << change;
        }
      }
    }
  }
  EXPECT_GT(compared, 0) << "each filter needs a trial";
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Invariance, testing::ValuesIn(ListBuiltInFilters()), [](const auto& run) {
  std::string name = run.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace vizlet::test::invariance
