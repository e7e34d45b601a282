#include <vizlet/cont/CellsNear.h>

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/array/ArrayHandleAnyNumbers.h>
#include <vizlet/cont/array/detail/ListWhere.h>
#include <vizlet/cont/data/detail/JoinOverCells.h>
#include <vizlet/cont/data/detail/Memo.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cont {
namespace {

/// Narrowing pays in a mesh of at least this many cells, of which at most one in so many is near.
constexpr Id LeastCellsToNarrow = 8192;
constexpr Id CellsForEachNear = 14;
constexpr Id SampledCells = 512;

/// Sorts numbers into 256 bands, in rising order. The outer two have no end.
struct Bands {
  Float64 Start = 0;
  Float64 Scale = 0;

  /// The band, with a fraction.
  Float64 Place(Float64 value) const {
    const Float64 place = (value - Start) * Scale;
    const Float64 raised = place > 0 ? place : 0;
    return raised < 255 ? raised : 255;
  }
  UInt8 operator()(Float64 value) const { return static_cast<UInt8>(static_cast<Int32>(Place(value))); }
};

struct BandRange {
  UInt8 Low = 255;
  UInt8 High = 0;

  bool Meets(BandRange other) const { return (Low <= other.High) & (other.Low <= High); }
};

constexpr auto WidenRange = [](BandRange range, UInt8 band) {
  return BandRange{std::min(range.Low, band), std::max(range.High, band)};
};

/// What a cell set remembers.
struct CellBands {
  ArrayHandle<BandRange> Ranges;
  /// How far rounding may have moved any point's number.
  Float64 Rounding = 0;
};

struct FieldNumbers {
  exec::ArrayPortalAnyNumbers Values;

  Float64 Get(Id point) const { return Values.Get(point); }
  static Float64 GetRounding(Id) { return 0; }
};

template <std::floating_point T>
struct HeightNumbers {
  const Vec<T, 3>* Points;
  Vec3f_64 Normal;

  Float64 Get(Id point) const {
    return Points[point][0] * Normal[0] + Points[point][1] * Normal[1] + Points[point][2] * Normal[2];
  }
  /// Any coordinate may have the rounding of the others.
  Float64 GetRounding(Id point) const {
    return (Float64{std::abs(Points[point][0])} + std::abs(Points[point][1]) + std::abs(Points[point][2])) *
           (std::same_as<T, Float32> ? 0x1p-19 : 0x1p-46);
  }
};

template <typename T>
concept PointNumbers = requires(const T& numbers, Id point) {
  numbers.Get(point) + numbers.GetRounding(point);
};

CellBands FindCellBands(const DataSet& mesh, const PointNumbers auto& numbers, const Bands& bands) {
  const Chunks chunks(mesh.GetNumberOfPoints(), 4096);
  const auto ofPoints = AllocateArrayHandle<UInt8>(chunks.Count);
  std::vector<Float64> roundings(static_cast<std::size_t>(chunks.GetNumberOfChunks()));
  ForEachTask(chunks.GetNumberOfChunks(), [&, all = ofPoints.WriteSpan().data()](Id chunk) {
    RunVectorized([&] {
      const auto own = numbers;
      const Bands ownBands = bands;
      // The bits of positive doubles rise with them, and the greatest of some integers is vectorized.
      Int64 rounding = 0;
      // Each step has a loop of its own, since together they are not vectorized.
      constexpr Id batch = 64;
      for (Id first = chunks.Begin(chunk), end = chunks.End(chunk); first < end; first += batch) {
        const Id count = std::min(batch, end - first);
        Float64 places[batch];
        Float64 slacks[batch];
        for (Id i = 0; i < count; ++i) {
          places[i] = ownBands.Place(own.Get(first + i));
          const Float64 more = own.GetRounding(first + i);
          slacks[i] = more > 0 ? more : 0;
        }
        for (Id i = 0; i < count; ++i) rounding = std::max(rounding, std::bit_cast<Int64>(slacks[i]));
        UInt8* __restrict to = all + first;
        for (Id i = 0; i < count; ++i) to[i] = static_cast<UInt8>(static_cast<Int32>(places[i]));
      }
      roundings[static_cast<std::size_t>(chunk)] = std::bit_cast<Float64>(rounding);
    });
  });
  return {detail::JoinOverCells(mesh.GetCellSet(), ofPoints, BandRange{}, WidenRange),
          std::ranges::max(roundings)};
}

/// The same cells for every run, spread without a period that a lattice could share.
UnknownCellSet SampleCells(const CellSet& cells) {
  const auto ids = AllocateArrayHandle<Id>(SampledCells);
  for (UInt64 turn = 0; Id & id : ids.WriteSpan()) {
    turn += 0x9e3779b97f4a7c15;
    id = static_cast<Id>((turn ^ turn >> 29) * 0xd1342543de82ef95 >> 1) % cells.GetNumberOfCells();
  }
  return GatherCells(cells, ids);
}

/// The choice rests on a sample and not on what is remembered, so every run gives the same result.
DataSet KeepCellsNear(const DataSet& mesh, const detail::MemoKey& key, const PointNumbers auto& numbers,
                      const std::vector<Range>& wanted) {
  const UnknownCellSet sample = SampleCells(mesh.GetCellSet());
  const ArrayHandleIndices offsets = sample.GetOffsets();
  const ArrayHandle<Id> points = sample.GetConnectivity().Widen();
  std::vector<Float64> sampled;
  Range span;
  for (const Id point : points.ReadSpan()) {
    if (IsFinite(sampled.emplace_back(numbers.Get(point)))) span.Include(sampled.back());
  }
  if (!IsFinite(254 / span.Length())) return mesh;
  const Bands bands{span.Min - span.Length() / 254, 254 / span.Length()};
  const auto findBands = [&](Float64 rounding) {
    std::vector<BandRange> found;
    found.reserve(wanted.size());
    for (const Range& range : wanted)
      found.push_back({bands(range.Min - rounding), bands(range.Max + rounding)});
    return found;
  };

  std::vector<BandRange> levels = findBands(0);
  Id near = 0;
  const auto starts = offsets.ReadPortal();
  for (Id cell = 0; cell < SampledCells; ++cell) {
    BandRange range;
    for (Id i = starts.Get(cell); i < starts.Get(cell + 1); ++i)
      range = WidenRange(range, bands(sampled[static_cast<std::size_t>(i)]));
    near += std::ranges::any_of(levels, [&](BandRange level) { return range.Meets(level); }) ? 1 : 0;
  }
  if (near * CellsForEachNear > SampledCells) return mesh;

  const CellBands known =
      mesh.GetCellSet().GetMemo().Remember(key, [&] { return FindCellBands(mesh, numbers, bands); });
  levels = findBands(known.Rounding);
  const auto mark = [&levels, ranges = known.Ranges.ReadSpan().data()](Id first, Id size, UInt8* flags) {
    for (const BandRange level : levels) {
      for (Id i = 0; i < size; ++i) flags[i] |= ranges[first + i].Meets(level);
    }
  };
  return ExtractCells(mesh, detail::ListWhere(mesh.GetNumberOfCells(), mark)).Data;
}

}  // namespace

DataSet KeepCellsNearLevels(const DataSet& mesh, const UnknownArrayHandle& values,
                            const std::vector<Float64>& levels) {
  if (values.GetNumberOfComponents() != 1 || values.GetNumberOfValues() != mesh.GetNumberOfPoints())
    throw ErrorBadValue("cells near a level are found from one number at each point");
  if (UsesCuda() || mesh.GetNumberOfCells() < LeastCellsToNarrow) return mesh;
  std::vector<Range> wanted;
  for (const Float64 level : levels) {
    Range& range = wanted.emplace_back(level, level);
    if (values.GetComponentType() == ScalarType::Float32) range.Include(static_cast<Float32>(level));
  }
  const ArrayHandleAnyNumbers numbers(values);
  return KeepCellsNear(mesh, detail::MemoKey{"bands of a field"}.Add(values),
                       FieldNumbers{numbers.ReadPortal()}, wanted);
}

DataSet KeepCellsNearPlanes(const DataSet& mesh, const Vec3f_64& origin, const Vec3f_64& normal,
                            const std::vector<Float64>& offsets) {
  if (UsesCuda() || mesh.GetNumberOfCells() < LeastCellsToNarrow ||
      mesh.GetCoordinateSystem().GetKind() != CoordinatesKind::Explicit)
    return mesh;
  std::vector<Range> wanted;
  for (const Float64 offset : offsets) {
    const Float64 rounding = 0x1p-47 * (Dot(Abs(origin), Abs(normal)) + Abs(offset));
    wanted.emplace_back(Dot(origin, normal) + offset - rounding, Dot(origin, normal) + offset + rounding);
  }
  const UnknownArrayHandle points = mesh.GetCoordinateSystem().GetData();
  const auto keep = [&]<typename T>(T) {
    const auto typed = make_ArrayHandleOver<Vec<T, 3>>(points.GetBuffer());
    return KeepCellsNear(mesh,
                         detail::MemoKey{"bands of heights", {normal[0], normal[1], normal[2]}}.Add(points),
                         HeightNumbers<T>{typed.ReadSpan().data(), normal}, wanted);
  };
  return points.GetComponentType() == ScalarType::Float32 ? keep(Float32{}) : keep(Float64{});
}

}  // namespace vizlet::cont
