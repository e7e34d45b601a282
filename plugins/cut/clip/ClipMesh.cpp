#include <algorithm>

#include "clip/Steps.h"
#include "common/Limits.h"

namespace vizlet::cut {
namespace clip {
namespace {

struct FindSide : ScalarWorklet {
  using ControlSignature = void(FieldIn values, FieldOut sides);

  Float64 Level;

  VIZLET_EXEC void operator()(Float64 value, UInt8& side) const {
    const int known = (value < Level) * Below + (value == Level) * Tied + (value > Level) * Above;
    side = static_cast<UInt8>(known + (known == 0) * Unknown);
  }
};

bool IsCut(UInt8 sides) { return (sides & ~Tied) == (Below | Above); }

bool StaysWhole(UInt8 sides, Keep keep) {
  if (sides == Tied) return keep != Keep::Below;
  if ((sides & ~Tied) == Above) return keep == Keep::Above || keep == Keep::Both;
  return (sides & ~Tied) == Below && keep != Keep::Above;
}

}  // namespace

void CheckPointCount(Id count) {
  if (!cont::FitsNarrowIndices(count))
    throw cont::ErrorBadValue(
        "the mesh has 2^31 points or more, with the new ones; clip a sub-grid or blocks of it");
}

}  // namespace clip

cont::DataSet ClipMesh(const cont::DataSet& mesh, const cont::UnknownArrayHandle& values, Float64 level,
                       Keep keep, const std::string& field) {
  using namespace clip;
  const Task task{mesh,
                  cont::ArrayHandleAnyNumbers(values),
                  RoundLike(values.GetComponentType(), level),
                  keep,
                  {},
                  std::ranges::any_of(mesh.GetFields(), &cont::Field::IsCellField)};
  CheckPointCount(mesh.GetNumberOfPoints());
  cont::Invoker{}(FindSide{{}, task.Level}, task.Values, task.Sides);
  const ArrayHandle<UInt8> ofCells = cont::UnitePointBits(mesh.GetCellSet(), task.Sides);
  ClearHiddenCells(mesh, ofCells);
  const ArrayHandle<Id> whole =
      cont::ListIf(ofCells, [keep](UInt8 sides) { return StaysWhole(sides, keep); });
  const ArrayHandle<Id> cut = cont::ListIf(ofCells, IsCut);
  if (cut.GetNumberOfValues() == 0) return cont::ExtractCells(mesh, whole).Data;
  ofCells.ReleaseResources();
  ArrayHandle<Id> rest;
  const Pieces byTable = ClipByTable(task, cut, rest);
  cut.ReleaseResources();
  return Assemble(task, whole, byTable, ClipByParts(task, rest, byTable.Edges.GetNumberOfValues()), field);
}

}  // namespace vizlet::cut
