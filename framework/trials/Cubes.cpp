#include <vizlet/trials/Meshes.h>

#include <algorithm>
#include <random>

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/array/ArrayHandleTransform.h>
#include <vizlet/core/Math.h>

namespace vizlet::trials {
namespace {

/// Fills the blocks of a lattice with cells that fit together.
class CubeMesher {
public:
  CubeMesher(const std::string& kind, const UniformGrid& lattice, Windings windings)
      : blocks_(lattice.Dimensions - Id3(1)), windings_(windings) {
    for (Id i = 0; i < lattice.GetNumberOfPoints(); ++i)
      points_.push_back(lattice.Locate(exec::LogicalIndex(i, lattice.Dimensions)));
    for (Id block = 0; block < blocks_[0] * blocks_[1] * blocks_[2]; ++block) {
      at_ = exec::LogicalIndex(block, blocks_);
      // Columns of wedges meet their neighbours in quadrilaterals, as hexahedra and pyramids do.
      const bool isWedgeColumn = (at_[0] + at_[1]) % 3 == 0;
      Fill(kind != "mixed" ? kind
           : isWedgeColumn ? "wedges"
                           : std::vector{"voxels", "hexahedra", "pyramids", "polyhedra"}[random_() % 4]);
    }
  }

  cont::DataSet GetMesh() const {
    const auto array = [](const auto& values) { return cont::make_ArrayHandle(values, CopyFlag::On); };
    const cont::CoordinateSystem coordinates("points", array(points_));
    if (std::ranges::count(shapes_, shapes_[0]) == std::ssize(shapes_) && faceIds_.empty()) {
      cont::CellSetSingleType<> cells;
      cells.Fill(std::ssize(points_), shapes_[0], static_cast<IdComponent>(offsets_[1]), array(ids_));
      return {cells, coordinates};
    }
    cont::CellSetExplicit<> cells;
    cells.Fill(std::ssize(points_), array(shapes_), array(ids_), array(offsets_),
               faceIds_.empty()
                   ? cont::PolyhedronFaces{}
                   : cont::PolyhedronFaces{{}, array(cellFaces_), array(faceOffsets_), array(faceIds_)});
    return {cells, coordinates};
  }

private:
  Id Point(Id i, Id j, Id k) const { return exec::FlatIndex(at_ + Id3(i, j, k), blocks_ + Id3(1)); }
  Id Corner(Id bits) const { return Point(bits & 1, bits >> 1 & 1, bits >> 2); }
  bool Flip(bool usually) { return windings_ == Windings::Mixed ? random_() % 2 == 0 : usually; }

  void Add(UInt8 shape, const std::vector<Id>& ids) {
    shapes_.push_back(shape);
    ids_.insert(ids_.end(), ids.begin(), ids.end());
    offsets_.push_back(std::ssize(ids_));
    cellFaces_.push_back(std::ssize(faceOffsets_) - 1);
  }

  void AddPrism(UInt8 shape, const std::vector<Id2>& base) {
    std::vector<Id> ids;
    for (const Id level : Flip(shape != CELL_SHAPE_WEDGE) ? std::vector{0, 1} : std::vector{1, 0}) {
      for (const Id2& corner : base) ids.push_back(Point(corner[0], corner[1], level));
    }
    Add(shape, ids);
  }

  /// The block's faces, which usually all face inwards or all outwards.
  std::vector<std::vector<Id>> Faces(bool faceInwards) {
    std::vector<std::vector<Id>> faces;
    for (const Id3& axes : {Id3(1, 2, 4), Id3(2, 4, 1), Id3(4, 1, 2)}) {
      for (const Id far : {Id{0}, axes[2]}) {
        faces.push_back(
            {Corner(far), Corner(far + axes[0]), Corner(far + axes[0] + axes[1]), Corner(far + axes[1])});
        if (Flip((far > 0) == faceInwards)) std::ranges::reverse(faces.back());
      }
    }
    return faces;
  }

  void Fill(const std::string& kind) {
    const std::vector<Id2> square{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const bool startsPair = (at_[0] + at_[1]) % 2 == 0 && at_[0] + 1 < blocks_[0];
    const bool endsPair = (at_[0] + at_[1]) % 2 == 1 && at_[0] > 0;
    if (kind == "voxels") {
      AddPrism(CELL_SHAPE_VOXEL, {{0, 0}, {1, 0}, {0, 1}, {1, 1}});
    } else if (kind == "wedges") {
      AddPrism(CELL_SHAPE_WEDGE, {{0, 0}, {1, 0}, {1, 1}});
      AddPrism(CELL_SHAPE_WEDGE, {{0, 0}, {1, 1}, {0, 1}});
    } else if (kind == "tetrahedra") {
      for (const Id2& steps : {Id2(1, 2), Id2(2, 4), Id2(4, 1), Id2(2, 1), Id2(4, 2), Id2(1, 4)}) {
        std::vector ids{Corner(0), Corner(steps[0]), Corner(steps[0] + steps[1]), Corner(7)};
        if (windings_ == Windings::Usual && 2 * steps[0] % 7 != steps[1]) std::swap(ids[1], ids[2]);
        Add(CELL_SHAPE_TETRA, ids);
      }
    } else if (kind == "pyramids") {
      points_.push_back(
          (points_[static_cast<std::size_t>(Corner(0))] + points_[static_cast<std::size_t>(Corner(7))]) / 2);
      for (const auto& face : Faces(true))
        Add(CELL_SHAPE_PYRAMID, {face[0], face[1], face[2], face[3], std::ssize(points_) - 1});
    } else if (kind == "polyhedra") {
      for (const auto& face : Faces(false)) {
        faceIds_.insert(faceIds_.end(), face.begin(), face.end());
        faceOffsets_.push_back(std::ssize(faceIds_));
      }
      Add(CELL_SHAPE_POLYHEDRON,
          {Corner(0), Corner(1), Corner(2), Corner(3), Corner(4), Corner(5), Corner(6), Corner(7)});
    } else if (kind == "hexahedra" || !(startsPair || endsPair)) {
      AddPrism(CELL_SHAPE_HEXAHEDRON, square);
    } else if (kind == "hexagonal" && startsPair) {
      AddPrism(CELL_SHAPE_HEXAGONAL_PRISM, {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {0, 1}});
    } else if (startsPair) {
      AddPrism(CELL_SHAPE_PENTAGONAL_PRISM, {{0, 0}, {1, 0}, {2, 0}, {1, 1}, {0, 1}});
      AddPrism(CELL_SHAPE_WEDGE, {{2, 0}, {2, 1}, {1, 1}});
    }
  }

  Id3 blocks_;
  Windings windings_;
  Id3 at_{0};
  std::mt19937 random_{7};
  std::vector<Vec3f_64> points_;
  std::vector<UInt8> shapes_;
  std::vector<Id> ids_;
  std::vector<Id> offsets_{0};
  std::vector<Id> faceIds_;
  std::vector<Id> faceOffsets_{0};
  std::vector<Id> cellFaces_{0};
};

}  // namespace

cont::DataSet MakeCube(const std::string& kind, const Id3& size, Windings windings) {
  UniformGrid grid{size, Vec3f_64(-1), Vec3f_64(2) / Vec3f_64(size - Id3(1))};
  const cont::CellSetStructured<3> cells(size);
  if (kind == "rotated" || kind == "mirrored") {
    grid.Direction = {{0.6, -0.8, 0}, {0.8, 0.6, 0}, {0, 0, kind == "mirrored" ? -1.0 : 1.0}};
    grid.Origin = {0.2, -1.4, kind == "mirrored" ? 1.0 : -1.0};
  }
  if (kind == "uniform" || kind == "rotated" || kind == "mirrored") return {cells, {"points", grid}};
  const auto axis = [&](IdComponent index, Float64 sign) {
    return cont::make_ArrayHandleTransform(cont::ArrayHandleCounting(-1.0, grid.Spacing[index], size[index]),
                                           [sign](Float64 x) { return sign * x * (0.8 + 0.2 * x * x); });
  };
  if (kind == "rectilinear")
    return {cells,
            {"points", cont::Snapshot(axis(0, 1)), cont::Snapshot(axis(1, -1)), cont::Snapshot(axis(2, 1))}};
  if (kind != "curvilinear") return CubeMesher(kind, grid, windings).GetMesh();
  const auto points = cont::Snapshot(cont::ArrayHandleUniformPoints<Float64>(grid));
  for (Vec3f_64& point : points.WriteSpan())
    point[0] += 0.1 * (1 - point[0] * point[0]) * Sin(3 * point[1] + point[2]);
  return {cells, {"points", points}};
}

}  // namespace vizlet::trials
