#include "contour/AlongFaces.h"

#include <atomic>
#include <bit>

#include "contour/Uncovered.h"

namespace vizlet::cut {
namespace {

using cont::ArrayHandle;
using cont::DataSet;

/// The primitives of one dimension in a level set.
class Simplices {
public:
  Simplices(const LevelSet& set, IdComponent dimension)
      : dimension_(dimension), ids_(set.Cells[static_cast<std::size_t>(dimension)].Connectivity.ReadSpan()) {
    if (ids_.empty()) return;
    array_ =
        cont::make_ArrayHandleOver<Vec3f_64>(set.Points.ConvertTo(cont::ScalarType::Float64).GetBuffer());
    points_ = array_.ReadSpan().data();
  }

  Id GetCount() const { return std::ssize(ids_) / (dimension_ + 1); }
  Int32 GetPoint(Id index, IdComponent corner) const {
    return ids_[static_cast<std::size_t>(index * (dimension_ + 1) + std::min(corner, dimension_))];
  }
  Simplex Get(Id index) const {
    return {points_[GetPoint(index, 0)], points_[GetPoint(index, 1)], points_[GetPoint(index, 2)]};
  }

private:
  IdComponent dimension_;
  std::span<const Int32> ids_;
  ArrayHandle<Vec3f_64> array_;
  const Vec3f_64* points_ = nullptr;
};

UInt64 Scramble(UInt64 bits) {
  bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 29) * 0xd1342543de82ef95;
  return bits ^ bits >> 32;
}

UInt64 HashPlace(const Vec3f_64& place) {
  UInt64 hash = 1;
  // Adding 0 gives -0 the bits of 0.
  for (IdComponent axis = 0; axis < 3; ++axis)
    hash = Scramble(hash ^ std::bit_cast<UInt64>(place[axis] + 0.0));
  return hash;
}

/// A sum that is the same for two sets that cover the same part of the plane. The edges between triangles
/// cancel in it, so it depends only on their outline.
UInt64 HashExtent(const LevelSet& set, IdComponent dimension) {
  const Simplices simplices(set, dimension);
  std::atomic<UInt64> total = 0;
  cont::ForEachRange(simplices.GetCount(), [&](Id begin, Id end) {
    UInt64 sum = 0;
    for (Id index = begin; index < end; ++index) {
      const Simplex corners = simplices.Get(index);
      const Vec<UInt64, 3> at(HashPlace(corners[0]), HashPlace(corners[1]), HashPlace(corners[2]));
      if (dimension < 2) sum += Scramble(at[0] + at[1]);
      for (IdComponent i = 0; dimension == 2 && i < 3; ++i)
        sum += Scramble(at[i] + 3 * at[(i + 1) % 3]) - Scramble(at[(i + 1) % 3] + 3 * at[i]);
    }
    total += sum;
  });
  return total;
}

/// What all ranks have found from behind, in the meshes that touch the plane.
Cover GatherCover(const std::vector<Section>& sections, IdComponent dimension, const Vec3f_64& normal) {
  std::vector<Simplex> own;
  for (const Section& section : sections) {
    if (!section.Set.MayHaveTies) continue;
    const Simplices simplices(section.Set, dimension);
    for (Id index = 0; index < simplices.GetCount(); ++index) own.push_back(simplices.Get(index));
  }
  return {comm::AllGatherJoined(own), dimension, normal};
}

/// Collects what is not covered of one mesh's front.
class Additions {
public:
  void Add(const LevelSet& front, IdComponent dimension, const Cover& cover) {
    const Simplices simplices(front, dimension);
    const cont::EdgePoint* const sources = front.PointSources.ReadSpan().data();
    std::vector<Cover::Rest> rests(static_cast<std::size_t>(simplices.GetCount()), {false, {}});
    cont::ForEachRange(simplices.GetCount(), [&, rest = rests.data()](Id begin, Id end) {
      for (Id index = begin; index < end; ++index) {
        bool isFace = true;
        for (IdComponent corner = 0; corner <= dimension; ++corner) {
          const Float64 weight = sources[simplices.GetPoint(index, corner)].Weight;
          isFace = isFace && (weight == 0 || weight == 1);
        }
        if (isFace) rest[index] = cover.TakeFrom(simplices.Get(index));
      }
    });
    const auto at = static_cast<std::size_t>(dimension);
    const Id* const cells = front.Cells[at].Sources.ReadSpan().data();
    for (Id index = 0; index < simplices.GetCount(); ++index) {
      const Cover::Rest& rest = rests[static_cast<std::size_t>(index)];
      Id3 oldPoints(0);
      for (IdComponent corner = 0; corner < 3; ++corner)
        oldPoints[corner] = sources[simplices.GetPoint(index, corner)].GetNearer();
      for (IdComponent corner = 0; rest.IsWhole && corner <= dimension; ++corner)
        whole_[at].Points.push_back(simplices.GetPoint(index, corner));
      if (rest.IsWhole) whole_[at].Sources.push_back(cells[index]);
      for (const Simplex& part : rest.Parts) {
        for (IdComponent corner = 0; corner <= dimension; ++corner)
          parts_[at].Points.push_back(AddPoint(oldPoints, part[corner]));
        parts_[at].Sources.push_back(cells[index]);
      }
    }
  }

  void AddTo(Section& section, const LevelSet& front, const DataSet& mesh) {
    if (!std::ranges::all_of(whole_, &Lists::IsEmpty)) section.Set = JoinWhole(section.Set, front, mesh);
    if (!onEdges_.empty()) section.Parts = MakeRemnants(mesh);
  }

private:
  struct Lists {
    std::vector<Int32> Points;
    std::vector<Id> Sources;

    bool IsEmpty() const { return Sources.empty(); }
    Primitives Take() {
      return {cont::make_ArrayHandleMove(std::move(Points)), cont::make_ArrayHandleMove(std::move(Sources))};
    }
  };

  /// A point in a triangle lies between its last corner and a point on the opposite edge.
  Int32 AddPoint(const Id3& corners, const Vec3f_64& weights) {
    const Id first = std::ssize(onEdges_);
    const Float64 onEdge = weights[0] + weights[1];
    onEdges_.push_back({corners[0], corners[1], onEdge > 0 ? weights[1] / onEdge : 0});
    onEdges_.push_back({corners[2], corners[2], 0});
    inFaces_.push_back({first, first + 1, weights[2]});
    return static_cast<Int32>(first / 2);
  }

  LevelSet JoinWhole(const LevelSet& behind, const LevelSet& front, const DataSet& mesh) {
    LevelSet both{
        .Points = cont::Concatenate(std::array{behind.Points, front.Points}),
        .PointSources = cont::Concatenate<cont::EdgePoint>({behind.PointSources, front.PointSources}),
        .Cells = {}};
    for (std::size_t dimension = 0; dimension < whole_.size(); ++dimension) {
      for (Int32& point : whole_[dimension].Points)
        point += static_cast<Int32>(behind.Points.GetNumberOfValues());
      const Primitives more = whole_[dimension].Take();
      both.Cells[dimension] = {
          cont::Concatenate<Int32>({behind.Cells[dimension].Connectivity, more.Connectivity}),
          cont::Concatenate<Id>({behind.Cells[dimension].Sources, more.Sources})};
    }
    return Tidy(both, {.Mesh = mesh, .Values = {}, .Plane = {}, .Sides = {}, .KeepsPointSources = true});
  }

  Remnants MakeRemnants(const DataSet& mesh) {
    Remnants remnants{{},
                      cont::MakePoints(mesh, {{}, cont::make_ArrayHandleMove(std::move(onEdges_)), {}, {}})};
    remnants.Set.PointSources = cont::make_ArrayHandleMove(std::move(inFaces_));
    remnants.Set.Points = cont::MakePoints(remnants.Stage, {{}, remnants.Set.PointSources, {}, {}})
                              .GetCoordinateSystem()
                              .GetData();
    for (std::size_t dimension = 0; dimension < parts_.size(); ++dimension)
      remnants.Set.Cells[dimension] = parts_[dimension].Take();
    cont::PassFields(mesh, cont::Field::Association::Cells, remnants.Stage);
    return remnants;
  }

  /// By dimension. The whole faces have the front's points, and the parts those of `inFaces_`.
  std::array<Lists, 3> whole_;
  std::array<Lists, 3> parts_;
  std::vector<cont::EdgePoint> onEdges_;
  std::vector<cont::EdgePoint> inFaces_;
};

}  // namespace

void AddUncoveredFaces(const std::vector<DataSet>& meshes, const std::vector<LevelSet>& fronts,
                       const Vec3f_64& normal, std::vector<Section>& sections) {
  // Mostly, each face in the plane has a cell on both sides, and nothing has to be searched.
  Vec<UInt64, 3> differences(0);
  for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
    for (IdComponent dimension = 0; sections[mesh].Set.MayHaveTies && dimension < 3; ++dimension)
      differences[dimension] +=
          HashExtent(fronts[mesh], dimension) - HashExtent(sections[mesh].Set, dimension);
  }
  differences = comm::AllReduce(differences, std::plus<>{});
  std::vector<Additions> additions(meshes.size());
  for (IdComponent dimension = 0; dimension < 3; ++dimension) {
    if (differences[dimension] == 0) continue;
    const Cover cover = GatherCover(sections, dimension, normal);
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh)
      additions[mesh].Add(fronts[mesh], dimension, cover);
  }
  for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh)
    additions[mesh].AddTo(sections[mesh], fronts[mesh], meshes[mesh]);
}

}  // namespace vizlet::cut
