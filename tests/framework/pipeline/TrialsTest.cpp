// What `vizlet plugin test` finds in filters with the usual mistakes.
#include <gmock/gmock.h>

#include <vizlet/trials/TryFilter.h>

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/SameData.h"

namespace vizlet::test::trying {

using cont::DataSet;
using plugin::Arguments;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// To the cells and back, which reaches one layer. It keeps to lines, so that its trials are few.
DataSet Blur(DataSet mesh, int rounds) {
  if (cont::GetHighestDimension(mesh) != 1) throw cont::ErrorFilterExecution("lines are needed");
  for (int round = 0; round < rounds; ++round)
    mesh.AddField(worklet::AverageOntoPoints(Arguments::MoveToCells(mesh.GetField("pressure"), mesh), mesh));
  return mesh;
}

trials::Verdict Try(const std::function<DataSet(const DataSet&)>& run,
                    std::optional<IdComponent> layers = {}) {
  return trials::TryFilter(GetBuiltIns(),
                           {.Name = "mine",
                            .Summary = "",
                            .Run = [&](const DataSet& mesh, const Arguments&) { return run(mesh); },
                            .GhostLayers = layers});
}

TEST(Trials, FindTooFewGhostLayersAndListARefusal) {
  const auto twice = [](const DataSet& mesh) { return Blur(mesh, 2); };
  const trials::Verdict enough = Try(twice, 2);
  EXPECT_THAT(enough.Faults, IsEmpty());
  EXPECT_EQ(enough.Answered, 2);
  EXPECT_THAT(enough.Remarks, Contains(AllOf(HasSubstr("refuses to run on hexahedra: lines are needed"),
                                             HasSubstr("triangles"))));
  EXPECT_THAT(Try(twice, 1).Faults,
              ElementsAre(AllOf(HasSubstr(R"(On lines, on three ranks: the field "pressure" differs in)"),
                                HasSubstr("GhostLayers = 1"), HasSubstr("Also on polylines"))));
}

TEST(Trials, FindAnAnswerThatGoesByOrderOrKindAndAResultThatIsNotValid) {
  const auto adding = [](const std::function<cont::UnknownArrayHandle(const DataSet&)>& make) {
    return Try([&](DataSet mesh) {
      if (cont::GetHighestDimension(mesh) != 2) throw cont::ErrorFilterExecution("faces are needed");
      mesh.AddCellField("new", make(mesh));
      return mesh;
    });
  };
  EXPECT_THAT(adding([](const DataSet& mesh) {
                return cont::Snapshot(cont::ArrayHandleIndex(mesh.GetNumberOfCells()));
              }).Faults,
              ElementsAre(HasSubstr(R"(On quadrilaterals, renumbered: the field "new" differs)")));
  const trials::Verdict byKind = adding([](const DataSet& mesh) {
    const Float64 value = mesh.GetCellSet().GetGridDimension() + mesh.GetCellSet().GetNumberOfPointsInCell(0);
    return cont::Snapshot(cont::ArrayHandleConstant(value, mesh.GetNumberOfCells()));
  });
  EXPECT_THAT(byKind.Faults,
              ElementsAre(AllOf(HasSubstr("On a flat grid"), HasSubstr("by up to 2: it is 6 and not 4"))));
  EXPECT_THAT(byKind.Remarks,
              Contains(AllOf(HasSubstr("On triangles"), HasSubstr(R"(integral of "new" is 12 and not 16)"))));
  EXPECT_THAT(adding([](const DataSet&) { return cont::make_ArrayHandle({1.0}); }).Faults,
              ElementsAre(HasSubstr("has 1 values for 63 cells")));
}

TEST(Trials, FindASourceThatDoesNotRepeatItself) {
  Id runs = 1;
  const auto grow = [&](const Arguments&) { return cont::DataTree(MakeCube("uniform", Id3(++runs))); };
  EXPECT_THAT(trials::TryFilter(GetBuiltIns(), {.Name = "mine", .Summary = "", .Generate = grow}).Faults,
              Contains(HasSubstr("a second time: it has 27 points and 8 cells, and not 8 and 1")));
}

TEST(Trials, TellPlacesWindingsAndLargeIntegersApart) {
  const auto triangle = [](Float64 x, const Ids& ids, Int64 label) {
    DataSet mesh = MakeMesh({{0, 0, 0}, {x, 0, 0}, {0, 1, 0}}, {{CELL_SHAPE_TRIANGLE, ids}});
    mesh.AddCellField("label", std::vector{(Int64{1} << 60) + label});
    return mesh;
  };
  const DataSet wanted = triangle(1, {0, 1, 2}, 0);
  EXPECT_EQ(FindDifference(wanted, triangle(1, {1, 2, 0}, 0)), "");
  EXPECT_THAT(FindDifference(wanted, triangle(1.00001, {0, 1, 2}, 0)),
              HasSubstr("1 of 3 points lie elsewhere"));
  EXPECT_THAT(FindDifference(wanted, triangle(1, {0, 2, 1}, 0)),
              HasSubstr("1 of 1 cells are joined in another way"));
  EXPECT_THAT(FindDifference(wanted, triangle(1, {0, 1, 2}, 1)),
              HasSubstr(R"("label" differs in 1 of 1 cells)"));
}

}  // namespace vizlet::test::trying
