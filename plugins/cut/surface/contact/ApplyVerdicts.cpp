#include <algorithm>

#include <vizlet/cont/NewPoints.h>

#include "common/Skin.h"
#include "surface/contact/Faces.h"

namespace vizlet::cut::skin {
namespace {

/// The cells of a skin while it is rebuilt, and the points that cut faces add to it.
class SkinBuilder {
public:
  explicit SkinBuilder(const cont::DataSet& facets) : facets_(facets) {}

  void AddWhole(Id facet, bool turns) {
    ReadCell(facets_.GetCellSet(), facet, ids_);
    const UInt8 shape = facets_.GetCellSet().GetCellShape(facet);
    if (turns && shape != CELL_SHAPE_TRIANGLE_STRIP) std::reverse(ids_.begin() + 1, ids_.end());
    // A triangle without area at its start turns all of a strip.
    if (turns && shape == CELL_SHAPE_TRIANGLE_STRIP) connectivity_.push_back(ids_[0]);
    connectivity_.insert(connectivity_.end(), ids_.begin(), ids_.end());
    EndCell(facet, shape);
  }

  void AddCorner(Id facet, const RestCorner& corner) {
    ReadCell(facets_.GetCellSet(), facet, ids_);
    const FacePlace& place = corner.Place;
    const auto at = [&](IdComponent i) { return ids_[place.Corners[i]]; };
    if (place.Corners[0] == place.Corners[1]) {
      connectivity_.push_back(at(0));
    } else {
      const Id first = facets_.GetNumberOfPoints() + std::ssize(onEdges_);
      connectivity_.push_back(facets_.GetNumberOfPoints() + std::ssize(between_));
      onEdges_.insert(onEdges_.end(), {{at(0), at(1), place.U}, {at(3), at(2), place.U}});
      between_.push_back({first, first + 1, place.V});
    }
    if (!corner.EndsPiece) return;
    const Id count = std::ssize(connectivity_) - offsets_.back();
    EndCell(facet, count == 3 ? CELL_SHAPE_TRIANGLE : count == 4 ? CELL_SHAPE_QUAD : CELL_SHAPE_POLYGON);
  }

  cont::DataSet Finish() {
    using cont::make_ArrayHandleMove;
    return Rebuild(WithEdgePoints(WithEdgePoints(facets_, onEdges_), between_),
                   make_ArrayHandleMove(std::move(shapes_)), make_ArrayHandleMove(std::move(connectivity_)),
                   make_ArrayHandleMove(std::move(offsets_)), make_ArrayHandleMove(std::move(sources_)))
        .Data;
  }

private:
  /// The fields of `mesh` over the points of the skin and then the `added` ones, which lie between its own.
  cont::DataSet WithEdgePoints(const cont::DataSet& mesh, const std::vector<cont::EdgePoint>& added) const {
    if (added.empty()) return mesh;
    cont::DataSet more =
        cont::MakePoints(mesh, {cont::Snapshot(cont::ArrayHandleIndex(facets_.GetNumberOfPoints())),
                                cont::make_ArrayHandle(added, CopyFlag::On),
                                {},
                                {}});
    cont::PassFields(mesh, cont::Field::Association::Cells, more);
    cont::PassFields(mesh, cont::Field::Association::WholeDataSet, more);
    return more;
  }

  void EndCell(Id facet, UInt8 shape) {
    offsets_.push_back(std::ssize(connectivity_));
    shapes_.push_back(shape);
    sources_.push_back(facet);
  }

  cont::DataSet facets_;
  std::vector<Id> ids_;
  std::vector<Id> connectivity_;
  std::vector<Id> offsets_{0};
  std::vector<UInt8> shapes_;
  std::vector<Id> sources_;
  std::vector<cont::EdgePoint> onEdges_;
  std::vector<cont::EdgePoint> between_;
};

}  // namespace

cont::DataSet ApplyVerdicts(const cont::DataSet& facets, const FaceList& list, const Verdicts& verdicts,
                            Id first, Id end) {
  std::vector<Fate> fates(facets.GetNumberOfCells(), Fate::Stays);
  bool changes = false;
  for (Id face = first; face < end; ++face) {
    if (verdicts.Fates[face] == Fate::Stays) continue;
    fates[list.Faces[face].Facet] = verdicts.Fates[face];
    changes = true;
  }
  if (!changes) return facets;
  SkinBuilder builder(facets);
  auto rest = std::ranges::lower_bound(verdicts.Rests, first, {}, &RestCorner::Face);
  for (Id facet = 0; facet < std::ssize(fates); ++facet) {
    if (fates[facet] == Fate::Stays || fates[facet] == Fate::Turns)
      builder.AddWhole(facet, fates[facet] == Fate::Turns);
    for (; rest != verdicts.Rests.end() && rest->Face < end && list.Faces[rest->Face].Facet == facet; ++rest)
      builder.AddCorner(facet, *rest);
  }
  return builder.Finish();
}

}  // namespace vizlet::cut::skin
