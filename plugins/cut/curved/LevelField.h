#pragma once

#include "curved/CurvedCut.h"

namespace vizlet::cut {

/// The point field whose levels a filter finds. Integers and labels are rounded at new points, so where those
/// are cut again, the levels are found from a copy in doubles.
class LevelField {
public:
  /// Adds the field to `mesh`, and the copy if one is needed.
  LevelField(const cont::Field& field, bool cutsNewPoints, cont::DataSet& mesh)
      : name_(field.GetName()),
        isCopy_(cutsNewPoints && (!cont::IsFloatingPoint(field.GetComponentType()) || field.HoldsLabels())) {
    mesh.AddField(field);
    if (!isCopy_) return;
    // The field's own name might make a label of the copy too.
    for (name_ = "level"; mesh.HasPointField(name_);) name_ += '\'';
    mesh.AddPointField(name_, field.GetData().ConvertTo(cont::ScalarType::Float64));
  }

  /// The name of the field or of its copy.
  const std::string& GetName() const { return name_; }
  Gauge GetGauge() const {
    return [name = name_](const cont::DataSet& mesh) { return mesh.GetPointField(name).GetData(); };
  }

  cont::DataSet RemoveCopy(cont::DataSet output) const {
    if (isCopy_) output.RemoveField(name_, cont::Field::Association::Points);
    return output;
  }

private:
  std::string name_;
  bool isCopy_;
};

}  // namespace vizlet::cut
