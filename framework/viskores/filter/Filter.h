#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include <vizlet/viskores/ArrayHandleRuntimeVec.h>
#include <vizlet/viskores/PartitionedDataSet.h>
#include <vizlet/viskores/filter/FieldSelection.h>
#include <vizlet/worklet/Invoker.h>

namespace vizlet::filter {

namespace detail {

struct PortedFilter;

/// The values of a field, of coordinates or of any array.
struct VIZLET_EXPORT FieldValues {
  cont::UnknownArrayHandle Array;
  std::string Description = "the array";

  FieldValues(const cont::Field& field)
      : Array(field.GetData()), Description("the field \"" + field.GetName() + '"') {}
  FieldValues(const cont::CoordinateSystem& points)
      : Array(points.GetData()), Description("the coordinate system") {}
  FieldValues(const std::convertible_to<cont::UnknownArrayHandle> auto& array) : Array(array) {}

  /// A basic array of `Float32` or `Float64`; other numbers become `FloatDefault`. Throws `ErrorBadType` for
  /// text, and for any other number of components than `wanted`, unless that is 0.
  cont::UnknownArrayHandle AsFloats(IdComponent wanted) const;
};

/// All of a `Filter` that is the same whichever device its source is compiled for.
class VIZLET_EXPORT FilterBase {
  using Association = cont::Field::Association;
  using Mode = FieldSelection::Mode;

public:
  FilterBase();
  FilterBase(const FilterBase&);
  FilterBase& operator=(const FilterBase&);
  virtual ~FilterBase();

  cont::DataSet Execute(const cont::DataSet& input);
  cont::PartitionedDataSet Execute(const cont::PartitionedDataSet& input) {
    return DoExecutePartitions(input);
  }

  /// Which of the input's fields the result has. It starts as all of them.
  void SetFieldsToPass(const FieldSelection& fields) { passed_ = fields; }
  void SetFieldsToPass(std::initializer_list<std::string> names, Mode mode = Mode::Select) {
    passed_ = FieldSelection(names, mode);
  }
  void SetFieldsToPass(std::initializer_list<std::pair<std::string, Association>> fields,
                       Mode mode = Mode::Select) {
    passed_ = FieldSelection(fields, mode);
  }
  void SetFieldsToPass(const std::string& name, Association association, Mode mode = Mode::Select) {
    passed_ = FieldSelection(name, association, mode);
  }
  void SetFieldsToPass(const std::string& name, Mode mode) { passed_ = FieldSelection(name, mode); }
  const FieldSelection& GetFieldsToPass() const { return passed_; }
  FieldSelection& GetFieldsToPass() { return passed_; }
  /// Whether the result has the coordinates even if the selection leaves out their name. It starts as true.
  void SetPassCoordinateSystems(bool pass) { passesCoordinates_ = pass; }
  bool GetPassCoordinateSystems() const { return passesCoordinates_; }

  void SetOutputFieldName(const std::string& name) { outputName_ = name; }
  const std::string& GetOutputFieldName() const { return outputName_; }

  /// What `GetFieldFromDataSet` gives for each index: a field, or else the coordinates. No index means 0.
  void SetActiveField(IdComponent index, const std::string& name, Association association = Association::Any);
  void SetActiveField(const std::string& name, Association association = Association::Any) {
    SetActiveField(0, name, association);
  }
  void SetUseCoordinateSystemAsField(IdComponent index, bool use) { Grow(index).IsCoordinates = use; }
  void SetUseCoordinateSystemAsField(bool use) { SetUseCoordinateSystemAsField(0, use); }
  void SetActiveCoordinateSystem(IdComponent index, Id system) { Grow(index).System = system; }
  void SetActiveCoordinateSystem(Id system) { SetActiveCoordinateSystem(0, system); }
  const std::string& GetActiveFieldName(IdComponent index = 0) const { return At(index).Name; }
  Association GetActiveFieldAssociation(IdComponent index = 0) const { return At(index).Place; }
  bool GetUseCoordinateSystemAsField(IdComponent index = 0) const { return At(index).IsCoordinates; }
  Id GetActiveCoordinateSystemIndex(IdComponent index = 0) const { return At(index).System; }
  IdComponent GetNumberOfActiveFields() const { return static_cast<IdComponent>(active_.size()); }

  /// Partitions are run one after the other, whatever these say. Each worklet uses all the threads.
  virtual bool CanThread() const { return true; }
  void SetRunMultiThreadedFilter(bool) {}

protected:
  /// Fills `output` with what an input field becomes.
  using FieldMapper = std::function<void(cont::DataSet& output, const cont::Field& field)>;

  virtual cont::DataSet DoExecute(const cont::DataSet& input) = 0;
  /// Executes each partition, unless it is overridden.
  virtual cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input);

  /// An active field of `input`. It lives as long as that does, and until `Execute` returns at most.
  const cont::Field& GetFieldFromDataSet(IdComponent index, const cont::DataSet& input) const;
  const cont::Field& GetFieldFromDataSet(const cont::DataSet& input) const {
    return GetFieldFromDataSet(0, input);
  }

  /// Each calls `function(array, arguments...)` with the values as `Float32` or `Float64`: single ones,
  /// `Vec`s of `Size`, or an `ArrayHandleRuntimeVec`.
  void CastAndCallScalarField(const FieldValues& field, auto&& function, auto&&... arguments) const {
    field.AsFloats(1).CastAndCallForTypes<TypeListFieldScalar, cont::StorageListBasic>(function,
                                                                                       arguments...);
  }
  template <IdComponent Size>
  void CastAndCallVecField(const FieldValues& field, auto&& function, auto&&... arguments) const {
    field.AsFloats(Size)
        .CastAndCallForTypes<List<Vec<Float32, Size>, Vec<Float64, Size>>, cont::StorageListBasic>(
            function, arguments...);
  }
  void CastAndCallVariableVecField(const FieldValues& field, auto&& function, auto&&... arguments) const {
    const cont::UnknownArrayHandle floats = field.AsFloats(0);
    if (floats.IsBaseComponentType<Float32>()) {
      function(floats.ExtractArrayFromComponents<Float32>(), arguments...);
    } else {
      function(floats.ExtractArrayFromComponents<Float64>(), arguments...);
    }
  }

  /// The input's mesh with the fields to pass, and with one more field.
  cont::DataSet CreateResult(const cont::DataSet& input) const;
  cont::DataSet CreateResultField(const cont::DataSet& input, const cont::Field& field) const;
  cont::DataSet CreateResultField(const cont::DataSet& input, const std::string& name,
                                  Association association, const cont::UnknownArrayHandle& values) const {
    return CreateResultField(input, {name, association, values});
  }
  cont::DataSet CreateResultFieldPoint(const cont::DataSet& input, const std::string& name,
                                       const cont::UnknownArrayHandle& values) const {
    return CreateResultField(input, name, Association::Points, values);
  }
  cont::DataSet CreateResultFieldCell(const cont::DataSet& input, const std::string& name,
                                      const cont::UnknownArrayHandle& values) const {
    return CreateResultField(input, name, Association::Cells, values);
  }

  /// New cells, with each field to pass as `map` makes it. The coordinates go through it too, as a point
  /// field.
  cont::DataSet CreateResult(const cont::DataSet& input, const cont::UnknownCellSet& cells,
                             const FieldMapper& map) const;
  /// New cells and new coordinates, with each field to pass as `map` makes it.
  cont::DataSet CreateResultCoordinateSystem(const cont::DataSet& input, const cont::UnknownCellSet& cells,
                                             const cont::CoordinateSystem& points,
                                             const FieldMapper& map) const;
  cont::DataSet CreateResultCoordinateSystem(const cont::DataSet& input, const cont::UnknownCellSet& cells,
                                             const std::string& name, const cont::UnknownArrayHandle& points,
                                             const FieldMapper& map) const {
    return CreateResultCoordinateSystem(input, cells, {name, points}, map);
  }
  /// The partitions of a result. They have no fields of their own that could be passed.
  cont::PartitionedDataSet CreateResult(const cont::PartitionedDataSet&,
                                        const cont::PartitionedDataSet& result) const {
    return result;
  }

private:
  friend struct PortedFilter;

  struct ActiveField {
    std::string Name;
    Association Place = Association::Any;
    bool IsCoordinates = false;
    Id System = 0;
  };

  ActiveField& Grow(IdComponent index);
  const ActiveField& At(IdComponent index) const;
  bool PassesCoordinates(const cont::DataSet& input) const;
  void MapFields(const cont::DataSet& input, const FieldMapper& map, cont::DataSet& output) const;

  FieldSelection passed_ = Mode::All;
  bool passesCoordinates_ = true;
  std::string outputName_;
  std::vector<ActiveField> active_{1};
  /// In a plugin, gives the active fields that are not the coordinates.
  std::function<cont::Field(IdComponent, const cont::DataSet&)> findField_;
  /// The active fields that no data set holds, so that references to them can be given out.
  mutable std::deque<cont::Field> lent_;
};

}  // namespace detail

inline namespace VIZLET_COMPILED_FOR {

/// The base of a filter that is written as Viskores' are: it overrides `DoExecute`, and is run by `Execute`.
/// `PluginFilter` makes a plugin's filter of it.
class Filter : public detail::FilterBase {
public:
  void SetInvoker(const cont::Invoker& invoker) { Invoke = invoker; }

protected:
  cont::Invoker Invoke;
};

}  // namespace VIZLET_COMPILED_FOR

/// Its name in older programs.
using FilterField = Filter;

}  // namespace vizlet::filter
