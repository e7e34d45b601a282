#include <vizlet/cont/SampleFields.h>

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/data/PointCloud.h>
#include <vizlet/cont/device/Memory.h>
#include <vizlet/core/Text.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::cont {
namespace {

/// Each is searched for with the one before it as the hint.
constexpr Id PlacesPerTask = 64;

/// The values of one field in one block; null if it has none.
struct Source {
  const void* Values = nullptr;
  bool IsOnCells = false;
};

/// One field of the result.
struct Target {
  void* Values;
  ScalarType Type;
  Id Size;
  Id Components;
  bool IsPicked;
};

/// Writes the fields of one place.
struct FieldWriter {
  const exec::MeshSampler& Sampler;
  const exec::Sample& Sample;
  Id Place;

  VIZLET_EXEC void Write(const Source& source, const Target& target) const {
    if (target.Type == ScalarType::Float32) return WriteReals<Float32>(source, target);
    if (target.Type == ScalarType::Float64) return WriteReals<Float64>(source, target);
    WriteIntegers(source, target);
  }

private:
  VIZLET_EXEC Id GetNearest(const Source& source) const {
    return source.IsOnCells ? Sample.Cell : Sample.GetNearestPoint();
  }

  /// Both kinds add weighted steps to the nearest value, which keeps a constant exact, and a large value's
  /// digits.
  template <std::floating_point T>
  VIZLET_EXEC void WriteReals(const Source& source, const Target& target) const {
    T* to = static_cast<T*>(target.Values) + Place * target.Components;
    const auto* from = static_cast<const T*>(source.Values);
    const Id nearest = from != nullptr ? GetNearest(source) : 0;
    for (Id k = 0; k < target.Components; ++k) {
      const Float64 start = from != nullptr ? from[nearest * target.Components + k] : Nan64();
      Float64 step = 0;
      if (!source.IsOnCells && !target.IsPicked && IsFinite(start)) {
        Sampler.ForEachWeight(Sample, [&](Id point, Float64 weight) {
          step += weight * (from[point * target.Components + k] - start);
        });
      }
      to[k] = static_cast<T>(start + step);
    }
  }

  [[gnu::noinline, gnu::flatten]] VIZLET_EXEC void WriteIntegers(const Source& source,
                                                                 const Target& target) const {
    const auto size = static_cast<std::size_t>(target.Size);
    const bool isSigned = target.Type <= ScalarType::Int64 && static_cast<int>(target.Type) % 2 == 0;
    // With the sign bit flipped, integers of any type keep their order as unsigned ones.
    const UInt64 flip = isSigned ? UInt64{1} << (8 * size - 1) : 0;
    for (Id k = 0; k < target.Components; ++k) {
      const auto read = [&](Id index) {
        UInt64 bits = 0;
        std::memcpy(&bits,
                    static_cast<const char*>(source.Values) + (index * target.Components + k) * target.Size,
                    size);
        return bits ^ flip;
      };
      const UInt64 start = source.Values != nullptr ? read(GetNearest(source)) : flip;
      Float64 step = 0;
      if (source.Values != nullptr && !source.IsOnCells && !target.IsPicked) {
        Sampler.ForEachWeight(Sample, [&](Id point, Float64 weight) {
          const UInt64 value = read(point);
          step += weight * (value > start ? static_cast<Float64>(value - start)
                                          : -static_cast<Float64>(start - value));
        });
      }
      // A curved cell may overshoot the type's range.
      const UInt64 room = step > 0 ? (~UInt64{0} >> (64 - 8 * size)) - start : start;
      const UInt64 whole = Min(static_cast<UInt64>(Min(Round(Abs(step)), 0x1.fffffffffffffp63)), room);
      const UInt64 bits = (step > 0 ? start + whole : start - whole) ^ flip;
      std::memcpy(static_cast<char*>(target.Values) + (Place * target.Components + k) * target.Size, &bits,
                  size);
    }
  }
};

/// One field in every block, and the array that its samples go to.
struct Column {
  Field Model;
  /// For each block; without values where it lacks the field.
  std::vector<Field> InBlocks;
  ScalarType Type = ScalarType::Int64;
  IdComponent Components = 1;
  ArrayHandle<UInt8> Result = {};
  /// The numbers that stand for text are indices into this.
  std::vector<std::string> Texts = {};

  /// Gives every block's values one numeric type, and drops those that cannot have it.
  void MakeAlike() {
    std::vector<UnknownArrayHandle> arrays;
    for (const Field& field : InBlocks) {
      if (field.GetData().IsValid()) arrays.push_back(field.GetData());
    }
    const bool isAlike = detail::GiveCommonType(arrays);
    const IdComponent components = Model.GetNumberOfComponents();
    const bool isText = Model.GetComponentType() == ScalarType::String;
    if (isText) {
      Texts.resize(static_cast<std::size_t>(components));
    } else {
      Type = isAlike ? arrays.front().GetComponentType() : Model.GetComponentType();
      Components = components;
    }
    auto array = arrays.begin();
    for (Field& field : InBlocks) {
      if (!field.GetData().IsValid()) continue;
      field.SetData(*array++);
      if (!isAlike && field.GetData().GetValueTypeName() != Model.GetData().GetValueTypeName()) {
        field = Field();
      } else if (isText) {
        const Id first = std::ssize(Texts) / components;
        const UnknownArrayHandle texts = field.GetData();
        Texts.insert(Texts.end(), texts.GetStrings().begin(), texts.GetStrings().end());
        field.SetData(ArrayHandleCounting<Id>(first, 1, field.GetNumberOfValues()));
      }
    }
  }

  Field GetResult() const {
    const UnknownArrayHandle values(Type, Components, Result.GetStorage().GetBuffer());
    if (Texts.empty()) return Model.WithData(values, Field::Association::Points);
    return Model.WithData(
        Gather(UnknownArrayHandle(Texts, Model.GetNumberOfComponents()), values.GetComponents<Id>()),
        Field::Association::Points);
  }
};

/// Point fields come first.
std::vector<Column> ListColumns(const std::vector<DataSet>& blocks) {
  std::vector<Column> columns;
  std::unordered_map<std::string, std::size_t> columnOfName;
  for (const Field::Association place : {Field::Association::Points, Field::Association::Cells}) {
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      for (Field field : blocks[block].GetFields()) {
        if (field.GetAssociation() != place || field.GetName() == GhostFieldName ||
            field.HasRole(FieldRole::HigherOrderDegrees))
          continue;
        const auto isTaken = [&](const std::string& name) { return blocks[block].HasField(name); };
        if (field.IsCellField() && blocks[block].HasPointField(field.GetName()))
          field.SetName(FindFreeName(field.GetName() + "_cell", isTaken));
        const auto [found, isNew] = columnOfName.try_emplace(field.GetName(), columns.size());
        if (isNew) columns.push_back({field, std::vector<Field>(blocks.size())});
        columns[found->second].InBlocks[block] = field;
      }
    }
  }
  for (Column& column : columns) column.MakeAlike();
  return columns;
}

struct ColumnTable {
  static constexpr bool IsReadOnly = true;

  exec::ArrayPortalBasic<const Target> Targets;
  /// Block by block.
  exec::ArrayPortalBasic<const Source> Sources;
};

struct Columns : ExecutionObjectBase {
  std::vector<Column> All;

  ColumnTable PrepareForExecution(DeviceAdapterId device, Token& token) const {
    std::vector<Target> targets;
    std::vector<Source> sources(All.empty() ? 0 : All.size() * All.front().InBlocks.size());
    for (const Column& column : All) {
      for (std::size_t block = 0; block < column.InBlocks.size(); ++block) {
        const Field& field = column.InBlocks[block];
        if (field.GetNumberOfValues() > 0)
          sources[block * All.size() + targets.size()] = {field.GetData().GetBuffer().Read(device, token),
                                                          field.IsCellField()};
      }
      targets.push_back({column.Result.PrepareForInPlace(device, token).GetArray(), column.Type,
                         static_cast<Id>(GetSize(column.Type)), column.Components,
                         column.Model.HoldsLabels()});
    }
    return {make_ArrayHandleMove(std::move(targets)).PrepareForInput(device, token),
            make_ArrayHandleMove(std::move(sources)).PrepareForInput(device, token)};
  }
};

struct SamplePlaces : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn task, WholeArrayIn places, ExecObject sampler, ExecObject columns,
                                WholeArrayOut grades, WholeArrayOut sources);

  VIZLET_EXEC void operator()(Id task, const auto& places, const exec::MeshSampler& sampler,
                              const ColumnTable& columns, const auto& grades, const auto& sources) const {
    const Id count = columns.Targets.GetNumberOfValues();
    exec::Sample sample;
    for (Id place = task * PlacesPerTask; place < Min((task + 1) * PlacesPerTask, places.GetNumberOfValues());
         ++place) {
      const bool hasHint = sample.IsFound();
      bool isFound = sampler.Find(places.Get(place), sample);
      // A place may be in reach of the last one's face, and yet nearer to another.
      if (hasHint && isFound && sampler.Dimension < 3 && sample.Offset != Vec3f_64(0)) {
        sample = {};
        isFound = sampler.Find(places.Get(place), sample);
      }
      grades.Set(place, sample.GetGrade());
      if (sources.GetNumberOfValues() > 0)
        sources.Set(place, SampleSource{MagnitudeSquared(sample.Offset), sample.Block, sample.Cell});
      for (Id i = 0; i < count; ++i) {
        FieldWriter{sampler, sample, place}.Write(
            isFound ? columns.Sources.At(sample.Block * count + i) : Source{}, columns.Targets.At(i));
      }
    }
  }
};

ArrayHandle<UInt8> Fill(const MeshSampler& sampler, const CoordinateSystem& places, const Columns& columns,
                        const ArrayHandle<SampleSource>& sources) {
  auto grades = AllocateArrayHandle<UInt8>(places.GetNumberOfPoints());
  // Few enough places in each call that a cancel is soon seen, even among polyhedra.
  constexpr Id tasksPerCall = 1 << 15;
  const Id tasks = (places.GetNumberOfPoints() + PlacesPerTask - 1) / PlacesPerTask;
  for (Id first = 0; first < tasks; first += tasksPerCall) {
    Invoker{}(SamplePlaces{}, ArrayHandleCounting<Id>(first, 1, Min(tasksPerCall, tasks - first)),
              places.GetPoints(), sampler, columns, grades, sources);
  }
  return grades;
}

}  // namespace

ArrayHandle<UInt8> GradePlaces(const MeshSampler& sampler, const CoordinateSystem& places,
                               const ArrayHandle<SampleSource>& sources) {
  return Fill(sampler, places, {}, sources);
}

SampledFields SampleFields(const MeshSampler& sampler, const CoordinateSystem& places, bool listsSources) {
  const Id count = places.GetNumberOfPoints();
  const Columns columns{{}, ListColumns(sampler.GetBlocks())};
  const auto bytesOf = [](const Column& column) {
    return column.Components * static_cast<Id>(GetSize(column.Type));
  };
  Id bytes = 1;
  for (const Column& column : columns.All) bytes += bytesOf(column);
  CheckFitsInMemory(static_cast<Float64>(count) * static_cast<Float64>(bytes),
                    "sampling " + std::to_string(count) + " places");
  for (const Column& column : columns.All) column.Result.Allocate(count * bytesOf(column));
  const auto sources = AllocateArrayHandle<SampleSource>(listsSources ? count : 0);
  SampledFields sampled{{}, Fill(sampler, places, columns, sources), sources};
  for (const Column& column : columns.All) sampled.Fields.push_back(column.GetResult());
  return sampled;
}

CoordinateSystem GetPlaces(const DataSet& data) {
  if (!data.IsTable())
    return data.GetNumberOfCoordinateSystems() > 0 ? data.GetCoordinateSystem() : CoordinateSystem();
  if (const std::optional<DataSet> cloud = MakePointCloud(data)) return cloud->GetCoordinateSystem();
  throw ErrorBadValue("places are needed, but the table has no columns of numbers named x, y and z");
}

void AddFieldKeepingOthers(DataSet& data, const Field& field) {
  Field added = field;
  added.SetName(FindFreeName(
      field.GetName(), [&](const std::string& name) { return data.HasField(name, field.GetAssociation()); }));
  for (int index = 0; index <= static_cast<int>(FieldRole::ProcessIds); ++index) {
    const auto role = static_cast<FieldRole>(index);
    const auto hasIt = [&](const Field& other) {
      return other.GetAssociation() == added.GetAssociation() && other.HasRole(role);
    };
    if (added.HasRole(role) && std::ranges::any_of(data.GetFields(), hasIt)) added.SetRole(role, false);
  }
  data.AddField(added);
}

}  // namespace vizlet::cont
