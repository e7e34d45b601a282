#pragma once

#include <functional>
#include <span>
#include <typeinfo>

#include <vizlet/plugin/Tag.h>

namespace vizlet::cont {
class NewMesh;
}

namespace vizlet::plugin {

/// One type-erased argument of a worklet that is invoked by name: an array, a field, coordinates, a cell
/// set, a new mesh, or the data set from which a shared tag, neighbours or edges are built. An
/// `UnknownArrayHandle` that holds no array yet receives an output of whatever type the worklet writes.
struct WorkletArgument {
  cont::UnknownArrayHandle Array;
  cont::UnknownArrayHandle* Receiver = nullptr;
  cont::UnknownCellSet Cells;
  const cont::DataSet* Mesh = nullptr;
  const cont::NewMesh* Made = nullptr;
  /// Where a field lies; for a data set that gives neighbours, whose they are.
  cont::Field::Association Place = cont::Field::Association::Any;

  WorkletArgument(const cont::UnknownArrayHandle& array) : Array(array) {}
  WorkletArgument(cont::UnknownArrayHandle& array) : Array(array), Receiver(&array) {}
  template <typename T, typename StorageTag>
  WorkletArgument(const cont::ArrayHandle<T, StorageTag>& array) : Array(array) {}
  WorkletArgument(const cont::Field& field) : Array(field.GetData()), Place(field.GetAssociation()) {}
  WorkletArgument(const cont::CoordinateSystem& coordinates) : Array(coordinates.GetData()) {}
  WorkletArgument(const cont::CellSet& cells) : Cells(cells) {}
  WorkletArgument(const cont::DataSet& mesh) : Cells(mesh.GetCellSet()), Mesh(&mesh) {}
  WorkletArgument(const cont::NewMesh& made) : Made(&made) {}
};

namespace detail {

/// The type of an array's values.
struct ValueKind {
  cont::ScalarType Component;
  IdComponent Count;
  bool IsMatrix = false;

  constexpr bool IsAnyVec() const { return Count == 0 && Component == cont::ScalarType::Float64; }
  /// Whether it is read from numbers of any type without a copy, and written in either precision.
  constexpr bool IsFlexible() const { return IsAnyVec() || IsMatrix; }
  bool operator==(const ValueKind&) const = default;
};

/// What one tag of a `ControlSignature` takes, worked out when the worklet was compiled.
struct ArgumentSlot {
  enum class Use { Read, Write, Change, Cells, Shared, Neighbors, Edges, NewMesh };

  const std::type_info* ControlTag;
  Use Role;
  /// Whether a filter can fill it with a field, or make a field of it, and where that lies.
  bool IsField = false;
  cont::Field::Association Place = cont::Field::Association::Any;
  /// The arrays that the worklet was compiled for.
  std::span<const ValueKind> Compiled = {};
  /// Those that pass the tag's type check, which are converted to the former. Empty where all do.
  std::span<const ValueKind> Passing = {};
  /// Whether a run gets more of the array than its own value: all of it, or a box of a grid.
  bool ReadsAround = false;
  /// The `Neighbors` or `Edges` argument, counted from 1, at whose ids `ValuesAt` reads it; or 0.
  IdComponent ReadAt = 0;
};

}  // namespace detail

/// A registered worklet, as `Plugin::AddWorklet` makes it.
struct Worklet {
  std::string Name;
  std::string Summary;
  /// One for each argument, or none.
  std::vector<std::string> ArgumentNames;
  ParameterList Parameters;
  std::vector<detail::ArgumentSlot> Slots;
  /// Whether it has one output for each input, so that its outputs are fields of the same mesh.
  bool KeepsMesh;
  /// Whether a run sees only its own element, the incident ones and its neighbours, and none of their
  /// indices. It then gives the same on a part of a mesh as on the whole.
  bool IsLocal;
  /// Runs it on arguments that have been checked against the slots.
  std::function<void(std::span<const WorkletArgument>, const Arguments&)> Run;
};

/// What a plugin says of a worklet that it registers.
template <typename WorkletType>
struct WorkletDeclaration {
  std::string Name;
  /// One sentence.
  std::string Summary;
  /// A name for each argument. In the worklet's filter, an input's is the parameter that chooses its field,
  /// unless it is `coordinates`, and an output's is the name of the new field; the output `coordinates` moves
  /// the points. Without them, inputs are `field`, `field2` and so on, and outputs are named after the
  /// worklet.
  std::vector<std::string> ArgumentNames = {};
  /// A shared tag gets the value of any of these that has the name of one of its own.
  ParameterList Parameters = {};
  /// Makes the worklet from the parameters' values. Without it, the worklet is made with `{}`.
  std::function<WorkletType(const Arguments&)> Make = {};
};

}  // namespace vizlet::plugin
