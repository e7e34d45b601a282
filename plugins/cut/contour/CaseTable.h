#pragma once

#include "contour/Model.h"

namespace vizlet::cut {

/// A triangle of a case: for each of its points, the cell's corner below the level and the one above.
using CaseTriangle = Vec<Vec<UInt8, 2>, 3>;

/// Where a case's triangles are.
struct Case {
  UInt16 First;
  UInt16 Count;
};

/// Where a shape's cases are. Bit `i` of a case's number is set where corner `i` is above the level.
struct ShapeCases {
  Int32 FirstCase = 0;
  /// 0 for a shape that has no cases here.
  IdComponent Corners = 0;
  /// The triangles face the lower side in a cell that has the same handedness as this.
  ModelCorners Model = {};
};

/// The triangles for every way in which a level can part the corners of some shapes, derived from their
/// faces.
class CaseTable : public cont::ExecutionObjectBase {
public:
  explicit CaseTable(const std::vector<UInt8>& shapes);

  struct OnDevice {
    /// By shape id.
    const ShapeCases* Shapes;
    const Case* Cases;
    /// Each triangle as it is, and for a mirrored cell.
    const Vec<CaseTriangle, 2>* Triangles;
  };
  OnDevice PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const {
    return {shapes_.PrepareForInput(device, token).GetArray(),
            cases_.PrepareForInput(device, token).GetArray(),
            triangles_.PrepareForInput(device, token).GetArray()};
  }

private:
  cont::ArrayHandle<ShapeCases> shapes_;
  cont::ArrayHandle<Case> cases_;
  cont::ArrayHandle<Vec<CaseTriangle, 2>> triangles_;
};

}  // namespace vizlet::cut
