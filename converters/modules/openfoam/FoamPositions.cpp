// A particle is stored by its place, or by four weights in a tetrahedron. That is spanned by the centroid of
// its cell and a triangle of the fan that divides one of the cell's faces.
#include "converters/modules/openfoam/FoamPositions.h"

#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::converters::detail {
namespace {

struct StoredParticle {
  /// A place leaves the last at 0.
  Vec4f_64 Numbers{0};
  /// The cell, the face, and the corner after the fan's hub with which the triangle starts.
  Int32 Labels[3] = {};
};

struct StoredCloud {
  std::vector<StoredParticle> Particles;
  bool HasWeights = false;
};

void ReadTextParticle(FoamFile& file, StoredParticle& particle, bool& hasWeights, bool isFirst) {
  for (IdComponent axis = 0; axis < 3; ++axis) particle.Numbers[axis] = file.Number<Float64>();
  if (isFirst) hasWeights = file.Peek() != ')';
  if (hasWeights) particle.Numbers[3] = file.Number<Float64>();
  file.Expect(')');
  for (Int32& label : std::span(particle.Labels, hasWeights ? 3 : 0)) label = file.Number<Int32>();
  while (file.Peek() != '(' && file.Peek() != ')') file.Number<Float64>();
}

/// The bytes of a particle in a binary file.
std::size_t FindParticleSize(FoamFile& file, Id count, bool& hasWeights) {
  const std::size_t real = GetSize(file.GetStored(ScalarType::Float64).Type);
  const std::size_t label = GetSize(file.GetStored(ScalarType::Int32).Type);
  // A place with its cell may be followed by a face and a fraction of the step.
  for (const std::size_t size : {3 * real + label, 4 * real + 2 * label, 4 * real + 3 * label}) {
    FoamFile ahead = file;
    Id found = 0;
    for (;
         found < count && ahead.Accept('(') && ahead.GetRest().size() > size && ahead.GetRest()[size] == ')';
         ++found)
      ahead.Skip(size + 1);
    hasWeights = size == 4 * real + 3 * label;
    if (found == count && ahead.Peek() == ')') return size;
  }
  Fail("it does not hold {} particles; the file is cut short or damaged", count);
}

StoredCloud ReadStoredCloud(FoamFile& file) {
  const Id count = file.Count(8);
  if (count == 0) return {};
  file.Expect('(');
  StoredCloud cloud{std::vector<StoredParticle>(AsSize(count))};
  const std::size_t size = file.IsBinary() ? FindParticleSize(file, count, cloud.HasWeights) : 0;
  for (StoredParticle& particle : cloud.Particles) {
    file.Expect('(');
    if (!file.IsBinary()) {
      ReadTextParticle(file, particle, cloud.HasWeights, &particle == cloud.Particles.data());
      continue;
    }
    const char* const end = file.GetRest().data() + size + 1;
    file.Bytes(ScalarType::Float64, reinterpret_cast<char*>(particle.Numbers.GetPointer()),
               cloud.HasWeights ? 4 : 3);
    file.Bytes(ScalarType::Int32, reinterpret_cast<char*>(particle.Labels), cloud.HasWeights ? 3 : 0);
    file.Skip(AsSize(end - file.GetRest().data()));
  }
  file.Expect(')');
  return cloud;
}

class FaceFans {
public:
  FaceFans(const FoamFaceLists& lists, const Vec3f_64* points)
      : faces_(lists.Faces), points_(points), centroids_(AsSize(lists.Cells)) {
    // A cell is the pyramids on its faces, which meet at the mean of the faces' centroids.
    std::vector<Vec4f_64> means(centroids_.size(), Vec4f_64(0)), moments = means;
    const auto weigh = [](const Vec3f_64& p, Float64 weight) {
      return Vec4f_64(p[0], p[1], p[2], 1) * weight;
    };
    const auto average = [](const Vec4f_64& sum) { return Vec3f_64(sum[0], sum[1], sum[2]) / sum[3]; };
    ForEachSide([&](std::size_t cell, const Vec3f_64& centroid, const Vec3f_64&) {
      means[cell] += weigh(centroid, 1);
    });
    ForEachSide([&](std::size_t cell, const Vec3f_64& centroid, const Vec3f_64& area) {
      const Vec3f_64 apex = average(means[cell]);
      moments[cell] += weigh(centroid * 0.75 + apex * 0.25, Dot(area, centroid - apex));
    });
    for (std::size_t cell = 0; cell < centroids_.size(); ++cell)
      centroids_[cell] = average(moments[cell][3] != 0 ? moments[cell] : means[cell]);
  }

  Vec3f_64 Place(const StoredParticle& particle) const {
    const auto [cell, face, corner] = particle.Labels;
    const bool isFace = face >= 0 && face < std::ssize(faces_.Owners);
    const bool owns = isFace && faces_.Owners[AsSize(face)] == cell;
    if (!isFace ||
        !(owns || (face < std::ssize(faces_.Neighbours) && faces_.Neighbours[AsSize(face)] == cell)) ||
        corner < 1 || corner > std::ssize(faces_.GetFace(face)) - 2)
      Fail("a particle lies at corner {} of face {} of cell {}, which the mesh does not have", corner, face,
           cell);
    const Id hub = FindHub(face);
    const Vec4f_64& weights = particle.Numbers;
    return centroids_[AsSize(cell)] * weights[0] + GetCorner(face, hub) * weights[1] +
           GetCorner(face, hub + corner) * weights[owns ? 2 : 3] +
           GetCorner(face, hub + corner + 1) * weights[owns ? 3 : 2];
  }

private:
  const Vec3f_64& GetCorner(Id face, Id corner) const {
    const std::span<const Int32> corners = faces_.GetFace(face);
    return points_[corners[AsSize(corner) % corners.size()]];
  }

  /// Visits each cell of each face, with the face's centroid and its area vector out of that cell.
  void ForEachSide(const std::invocable<std::size_t, Vec3f_64, Vec3f_64> auto& visit) const {
    for (Id face = 0; face < std::ssize(faces_.Owners); ++face) {
      const Id size = std::ssize(faces_.GetFace(face));
      Vec3f_64 middle(0), moment(0), area(0);
      for (Id i = 0; i < size; ++i) middle += GetCorner(face, i) / static_cast<Float64>(size);
      Float64 total = 0;
      for (Id i = 0; i < size; ++i) {
        const Vec3f_64 from = GetCorner(face, i) - middle, to = GetCorner(face, i + 1) - middle;
        area += Cross(from, to);
        total += Magnitude(Cross(from, to));
        moment += (from + to) * Magnitude(Cross(from, to));
      }
      const Vec3f_64 centroid = total > 0 ? middle + moment / (3 * total) : middle;
      visit(AsSize(faces_.Owners[AsSize(face)]), centroid, area);
      if (face < std::ssize(faces_.Neighbours))
        visit(AsSize(faces_.Neighbours[AsSize(face)]), centroid, -area);
    }
  }

  /// The first corner whose fan has no triangle that is flat, or turned towards a wrong cell.
  Id FindHub(Id face) const {
    const Id size = std::ssize(faces_.GetFace(face));
    for (Id hub = 0; hub < size; ++hub) {
      const Vec3f_64& from = GetCorner(face, hub);
      bool isSound = true;
      for (Id i = 1; i + 1 < size && isSound; ++i) {
        const Vec3f_64 normal = Cross(GetCorner(face, hub + i) - from, GetCorner(face, hub + i + 1) - from);
        isSound = Dot(normal, centroids_[AsSize(faces_.Owners[AsSize(face)])] - from) < 0 &&
                  (face >= std::ssize(faces_.Neighbours) ||
                   Dot(normal, centroids_[AsSize(faces_.Neighbours[AsSize(face)])] - from) > 0);
      }
      if (isSound) return hub;
    }
    return 0;
  }

  const MeshFaces& faces_;
  const Vec3f_64* points_;
  std::vector<Vec3f_64> centroids_;
};

}  // namespace

UnknownArrayHandle ReadFoamPositions(const FoamPath& folder, FoamMesh& mesh) {
  const bool hasOnlyCoordinates = !(folder / "positions").IsFile() && (folder / "coordinates").IsFile();
  const FoamPath path = folder / (hasOnlyCoordinates ? "coordinates" : "positions");
  const StoredCloud cloud = ReadFoamFile(path, ReadStoredCloud);
  const UnknownArrayHandle points = GetExplicitPoints(mesh.Volume);
  std::optional<FaceFans> fans;
  if (cloud.HasWeights) {
    if (!mesh.FaceLists) mesh.FaceLists.emplace(mesh.Places.Faces, points.GetNumberOfValues());
    fans.emplace(*mesh.FaceLists, reinterpret_cast<const Vec3f_64*>(GetBytes(points).data()));
  }
  const NewArray places(ScalarType::Float64, std::ssize(cloud.Particles), 3);
  InContext(path.Locate(), [&] {
    for (auto* to = reinterpret_cast<Vec3f_64*>(places.Bytes);
         const StoredParticle& particle : cloud.Particles)
      *to++ = fans ? fans->Place(particle)
                   : Vec3f_64(particle.Numbers[0], particle.Numbers[1], particle.Numbers[2]);
  });
  return places.Array;
}

}  // namespace vizlet::converters::detail
