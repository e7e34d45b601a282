#include <vizlet/cont/Append.h>

#include <algorithm>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Winding.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>

namespace vizlet::cont {
namespace {

/// Indices from `First` on, each with `Shift` added.
struct Shifted {
  ArrayHandleIndices Indices;
  Id Shift;
  Id First = 0;

  Id GetCount() const { return Indices.GetNumberOfValues() - First; }
};

template <std::signed_integral Index>
ArrayHandleIndices JoinAs(const std::vector<Shifted>& parts) {
  Id count = 0;
  for (const Shifted& part : parts) count += part.GetCount();
  const auto joined = AllocateArrayHandle<Index>(count);
  Index* to = joined.WriteSpan().data();
  for (const Shifted& part : parts) {
    part.Indices.CastAndCall([&](const auto& stored) {
      ForEachRange(part.GetCount(),
                   [to, shift = part.Shift, from = stored.ReadSpan().data() + part.First](Id begin, Id end) {
                     for (Id i = begin; i < end; ++i) to[i] = static_cast<Index>(from[i] + shift);
                   });
    });
    to += part.GetCount();
  }
  return joined;
}

/// Joins arrays of indices into things that are joined too.
class IndexJoiner {
public:
  /// Offsets have a leading 0, which the joined ones have only once.
  explicit IndexJoiner(bool areOffsets) : first_(areOffsets ? 1 : 0) {
    if (areOffsets) parts_.push_back({make_ArrayHandle<Int32>({0}), 0});
  }

  /// Adds indices into `targets` more things.
  void Add(const ArrayHandleIndices& indices, Id targets) {
    if (indices.GetNumberOfValues() > 0) parts_.push_back({indices, total_, first_});
    total_ += targets;
  }

  ArrayHandleIndices Join() const {
    return FitsNarrowIndices(total_) ? JoinAs<Int32>(parts_) : JoinAs<Int64>(parts_);
  }

private:
  std::vector<Shifted> parts_;
  Id first_;
  Id total_ = 0;
};

PolyhedronFaces JoinFaces(std::span<const DataSet> parts) {
  const auto hasNone = [](const DataSet& part) { return part.GetCellSet().GetPolyhedronFaces().IsEmpty(); };
  if (std::ranges::all_of(parts, hasNone)) return {};
  IndexJoiner cellOffsets(true);
  IndexJoiner faceOffsets(true);
  IndexJoiner points(false);
  for (const DataSet& part : parts) {
    const PolyhedronFaces& faces = part.GetCellSet().GetPolyhedronFaces();
    if (faces.IsEmpty()) {
      cellOffsets.Add(Snapshot(ArrayHandleConstant<Int32>(0, part.GetNumberOfCells() + 1)), 0);
    } else {
      cellOffsets.Add(faces.CellOffsets, faces.FaceOffsets.GetNumberOfValues() - 1);
    }
    faceOffsets.Add(faces.FaceOffsets, faces.Connectivity.GetNumberOfValues());
    points.Add(faces.Connectivity, part.GetNumberOfPoints());
  }
  return {{}, cellOffsets.Join(), faceOffsets.Join(), points.Join()};
}

/// A part whose one shape and size all the cells have, or null.
const UnknownCellSet* FindSingleType(std::span<const DataSet> parts) {
  const UnknownCellSet* model = nullptr;
  for (const DataSet& part : parts) {
    const UnknownCellSet& cells = part.GetCellSet();
    if (cells.GetNumberOfCells() == 0) continue;
    if (model == nullptr) model = &cells;
    if (cells.GetKind() == CellSetKind::Explicit || cells.GetCellShape(0) != model->GetCellShape(0) ||
        cells.GetNumberOfPointsInCell(0) != model->GetNumberOfPointsInCell(0))
      return nullptr;
  }
  return model;
}

UnknownCellSet JoinCells(std::span<const DataSet> parts, Id pointCount) {
  const UnknownCellSet* single = FindSingleType(parts);
  IndexJoiner points(false);
  IndexJoiner offsets(true);
  std::vector<UnknownArrayHandle> shapes;
  for (const DataSet& part : parts) {
    const UnknownCellSet cells = TurnUpright(part.GetCellSet(), part);
    const ArrayHandleIndices connectivity = cells.GetConnectivity();
    points.Add(connectivity, part.GetNumberOfPoints());
    if (single != nullptr) continue;
    offsets.Add(cells.GetOffsets(), connectivity.GetNumberOfValues());
    shapes.emplace_back(cells.GetShapes());
  }
  if (single != nullptr) {
    CellSetSingleType<> cells;
    cells.Fill(pointCount, single->GetCellShape(0), single->GetNumberOfPointsInCell(0), points.Join());
    return cells;
  }
  CellSetExplicit<> cells;
  cells.Fill(pointCount, Concatenate(shapes).GetComponents<UInt8>(), points.Join(), offsets.Join(),
             JoinFaces(parts));
  return cells;
}

CoordinateSystem JoinPoints(std::span<const DataSet> parts) {
  std::string name = "points";
  std::vector<UnknownArrayHandle> arrays;
  for (const DataSet& part : parts) {
    if (part.GetNumberOfPoints() == 0) continue;
    name = part.GetCoordinateSystem().GetName();
    arrays.push_back(part.GetCoordinateSystem().GetData().Freeze());
  }
  if (arrays.empty()) arrays.emplace_back(ScalarType::Float32, 3);
  detail::GiveCommonType(arrays);
  return {name, Concatenate(arrays)};
}

UnknownArrayHandle JoinValues(std::span<const UnknownArrayHandle> arrays, Field::Association) {
  if (IsNumeric(arrays.front().GetComponentType())) return Concatenate(arrays);
  std::vector<std::string> texts;
  for (const UnknownArrayHandle& array : arrays)
    texts.insert(texts.end(), array.GetStrings().begin(), array.GetStrings().end());
  return UnknownArrayHandle(std::move(texts), arrays.front().GetNumberOfComponents());
}

}  // namespace

DataSet Append(std::span<const DataSet> parts, const AppendOptions& options) {
  if (parts.empty()) return {CellSetExplicit<>(), {}};
  if (parts.size() == 1) return parts[0];
  const CoordinateSystem points = JoinPoints(parts);
  DataSet joined(JoinCells(parts, points.GetNumberOfPoints()), points);
  detail::JoinFields(parts, options, JoinValues, joined);
  joined.SetPolygonal(std::ranges::all_of(parts, &DataSet::IsPolygonal));
  joined.SetHasJumps(std::ranges::any_of(parts, &DataSet::HasJumps));
  if (!options.RecordsPieces) return joined;
  std::vector<Piece> pieces;
  for (const DataSet& part : parts) {
    if (part.GetPieces().empty()) pieces.push_back({part.GetNumberOfPoints(), part.GetNumberOfCells()});
    pieces.insert(pieces.end(), part.GetPieces().begin(), part.GetPieces().end());
  }
  joined.SetPieces(std::move(pieces));
  return joined;
}

}  // namespace vizlet::cont
