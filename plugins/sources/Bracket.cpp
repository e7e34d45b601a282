#include "Sources.h"

namespace vizlet::sources {
namespace {

// In millimetres and megapascals.
constexpr Float64 HoleRadius = 10;
constexpr Float64 HalfLength = 45;
constexpr Float64 HalfWidth = 30;
constexpr Float64 Thickness = 8;
constexpr Float64 YoungsModulus = 210000;
constexpr Float64 PoissonsRatio = 0.3;

/// Kirsch's solution for a wide, thin plate with a hole, pulled along x.
struct Load : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, FieldOut stress, FieldOut vonMises, FieldOut displacement);

  Float64 Tension;

  VIZLET_EXEC void operator()(const Vec3f_64& point, Vec<Float64, 6>& stress, Float64& vonMises,
                              Vec3f_64& displacement) const {
    const Float64 angle = ATan2(point[1], point[0]);
    const Float64 a = HoleRadius / Sqrt(point[0] * point[0] + point[1] * point[1]);
    const Float64 a2 = a * a;
    const Float64 xx =
        Tension * (1 - a2 * (1.5 * Cos(2 * angle) + Cos(4 * angle)) + 1.5 * a2 * a2 * Cos(4 * angle));
    const Float64 yy =
        Tension * (-a2 * (0.5 * Cos(2 * angle) - Cos(4 * angle)) - 1.5 * a2 * a2 * Cos(4 * angle));
    const Float64 xy =
        Tension * (-a2 * (0.5 * Sin(2 * angle) + Sin(4 * angle)) + 1.5 * a2 * a2 * Sin(4 * angle));
    stress = Vec<Float64, 6>(xx, yy, 0, xy, 0, 0);
    vonMises = Sqrt(xx * xx - xx * yy + yy * yy + 3 * xy * xy);

    const Float64 kappa = (3 - PoissonsRatio) / (1 + PoissonsRatio);
    const Float64 scale = Tension * HoleRadius * (1 + PoissonsRatio) / (4 * YoungsModulus);
    displacement = {
        scale * ((kappa + 1) * (1 / a + 2 * a) * Cos(angle) + 2 * a * (1 - a2) * Cos(3 * angle)),
        scale * (((kappa - 3) / a + 2 * a * (1 - kappa)) * Sin(angle) + 2 * a * (1 - a2) * Sin(3 * angle)),
        -PoissonsRatio * (xx + yy) / YoungsModulus * point[2]};
  }
};

/// Meshes the plate in rings around the hole: hexahedra, then wedges, then pyramids and tetrahedra.
class Mesher {
public:
  explicit Mesher(Id detail) : size_(3 * detail, 8 * detail, (detail + 1) / 2) {
    for (Id layer = 0; layer <= size_[2]; ++layer) {
      for (Id spoke = 0; spoke < size_[1]; ++spoke) {
        for (Id ring = 0; ring <= size_[0]; ++ring)
          points_.push_back(Place(Vec3f_64(ring, spoke, layer) / Vec3f_64(size_)));
      }
    }
    for (Id block = 0; block < size_[0] * size_[1] * size_[2]; ++block)
      AddBlock(exec::LogicalIndex(block, size_));
    cells_.CompleteAddingCells(std::ssize(points_));
  }

  cont::DataSet GetMesh() const {
    return {cells_, {"points", cont::make_ArrayHandle(points_, CopyFlag::On)}};
  }

private:
  /// From fractions of the way out, round and up.
  static Vec3f_64 Place(const Vec3f_64& fractions) {
    const Vec3f_64 direction(Cos(TwoPi() * fractions[1]), Sin(TwoPi() * fractions[1]), 0);
    const Vec3f_64 rim =
        direction * Vec3f_64(HalfLength, HalfWidth, 0) / Max(Abs(direction[0]), Abs(direction[1]));
    return Lerp(direction * HoleRadius, rim, fractions[0] * (1 + fractions[0]) / 2) +
           Vec3f_64(0, 0, Thickness * (fractions[2] - 0.5));
  }

  void AddBlock(const Id3& at) {
    const auto corner = [&](Id out, Id round, Id up) {
      return exec::FlatIndex({at[0] + out, (at[1] + round) % size_[1], at[2] + up}, size_ + Id3(1, 0, 1));
    };
    const Vec<Id, 8> c(corner(0, 0, 0), corner(1, 0, 0), corner(1, 1, 0), corner(0, 1, 0), corner(0, 0, 1),
                       corner(1, 0, 1), corner(1, 1, 1), corner(0, 1, 1));
    if (3 * at[0] < 2 * size_[0]) {
      cells_.AddCell(CELL_SHAPE_HEXAHEDRON, 8, c);
    } else if (at[0] + 1 < size_[0]) {
      cells_.AddCell(CELL_SHAPE_WEDGE, 6, make_Vec(c[0], c[1], c[2], c[4], c[5], c[6]));
      cells_.AddCell(CELL_SHAPE_WEDGE, 6, make_Vec(c[0], c[2], c[3], c[4], c[6], c[7]));
    } else {
      AddAroundCentre(c);
    }
  }

  /// A pyramid on each face of the block. The one on the plate's rim has no neighbour, so it can be halved.
  void AddAroundCentre(const Vec<Id, 8>& c) {
    const Id centre = std::ssize(points_);
    Vec3f_64 sum(0);
    for (const Id corner : c) sum += points_[static_cast<std::size_t>(corner)];
    points_.push_back(sum / 8);
    for (const Id4& face :
         {Id4(0, 1, 2, 3), Id4(7, 6, 5, 4), Id4(0, 4, 5, 1), Id4(2, 6, 7, 3), Id4(3, 7, 4, 0)}) {
      cells_.AddCell(CELL_SHAPE_PYRAMID, 5, make_Vec(c[face[0]], c[face[1]], c[face[2]], c[face[3]], centre));
    }
    cells_.AddCell(CELL_SHAPE_TETRA, 4, make_Vec(c[1], c[5], c[6], centre));
    cells_.AddCell(CELL_SHAPE_TETRA, 4, make_Vec(c[1], c[6], c[2], centre));
  }

  /// Blocks outwards, round the hole, and through the thickness.
  Id3 size_;
  std::vector<Vec3f_64> points_;
  cont::CellSetExplicit<> cells_;
};

cont::DataTree GenerateBracket(const plugin::Arguments& arguments) {
  cont::DataSet part = Mesher(arguments.GetInteger("detail")).GetMesh();
  cont::ArrayHandle<Vec<Float64, 6>> stress;
  cont::ArrayHandle<Float64> vonMises;
  cont::ArrayHandle<Vec3f_64> displacement;
  cont::Invoker{}(Load{{}, arguments.GetNumber("load")}, part.GetCoordinateSystem().GetPoints(), stress,
                  vonMises, displacement);
  cont::Field tensor = cont::make_FieldPoint("stress", stress);
  tensor.SetComponentNames({"XX", "YY", "ZZ", "XY", "YZ", "XZ"});
  part.AddField(cont::make_FieldPoint("von Mises", vonMises).WithRole(cont::FieldRole::Scalars));
  part.AddField(cont::make_FieldPoint("displacement", displacement).WithRole(cont::FieldRole::Vectors));
  part.AddField(tensor);
  return part;
}

}  // namespace

plugin::Filter BracketSource() {
  return {
      .Name = "bracket",
      .Summary =
          "A sample part of mixed cells: a steel plate with a hole, pulled along x, with its stress "
          "and displacement.",
      .Parameters = {plugin::IntegerParameter(
                         "detail", 8,
                         "How finely it is meshed: the hole has eight times this many cells around it.",
                         {2, 128}),
                     plugin::NumberParameter("load", 100, "The tension far from the hole, in megapascals.")},
      .Generate = GenerateBracket};
}

}  // namespace vizlet::sources
