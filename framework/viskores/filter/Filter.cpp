#include <vizlet/viskores/filter/Filter.h>

#include <fmt/core.h>

namespace vizlet::filter::detail {
namespace {

bool HaveSameBytes(const cont::Field& a, const cont::Field& b) {
  return a.GetData().GetBuffer().GetIdentity().lock() == b.GetData().GetBuffer().GetIdentity().lock();
}

}  // namespace

cont::UnknownArrayHandle FieldValues::AsFloats(IdComponent wanted) const {
  const cont::ScalarType type = Array.GetComponentType();
  if (!cont::IsNumeric(type) || (wanted > 0 && Array.GetNumberOfComponents() != wanted)) {
    throw cont::ErrorBadType(fmt::format("{} holds {}, but the filter takes {}", Description,
                                         Array.GetValueTypeName(),
                                         wanted > 1    ? fmt::format("vectors of {} numbers", wanted)
                                         : wanted == 1 ? "single numbers"
                                                       : "numbers"));
  }
  return Array.ConvertTo(cont::IsFloatingPoint(type) ? type : cont::ScalarTypeOf<FloatDefault>());
}

FilterBase::FilterBase() = default;
FilterBase::FilterBase(const FilterBase&) = default;
FilterBase& FilterBase::operator=(const FilterBase&) = default;
FilterBase::~FilterBase() = default;

cont::DataSet FilterBase::Execute(const cont::DataSet& input) {
  // What was lent before belongs to a `DoExecutePartitions` that is still running.
  const std::size_t lent = lent_.size();
  cont::DataSet output = DoExecute(input);
  lent_.resize(lent);
  return output;
}

cont::PartitionedDataSet FilterBase::DoExecutePartitions(const cont::PartitionedDataSet& input) {
  cont::PartitionedDataSet output;
  for (const cont::DataSet& partition : input) output.AppendPartition(Execute(partition));
  return output;
}

FilterBase::ActiveField& FilterBase::Grow(IdComponent index) {
  if (index < 0)
    throw cont::ErrorBadValue(fmt::format("active fields are counted from 0, so there is no {}", index));
  if (index >= GetNumberOfActiveFields()) active_.resize(static_cast<std::size_t>(index) + 1);
  return active_.begin()[index];
}

const FilterBase::ActiveField& FilterBase::At(IdComponent index) const {
  if (index >= 0 && index < GetNumberOfActiveFields()) return active_.begin()[index];
  throw cont::ErrorBadValue(
      fmt::format("the filter asks for the active field with index {}, which is not set; {}", index,
                  findField_ ? "list each one in PluginFilter's Fields" : "call SetActiveField"));
}

void FilterBase::SetActiveField(IdComponent index, const std::string& name, Association association) {
  std::string own = name;  // It may be that of an active field, which growing would move.
  ActiveField& field = Grow(index);
  field.Name = std::move(own);
  field.Place = association;
}

const cont::Field& FilterBase::GetFieldFromDataSet(IdComponent index, const cont::DataSet& input) const {
  const ActiveField& field = At(index);
  if (field.IsCoordinates) {
    const cont::CoordinateSystem& points = input.GetCoordinateSystem(field.System);
    return lent_.emplace_back(cont::make_FieldPoint(points.GetName(), points.GetData()));
  }
  return findField_ ? lent_.emplace_back(findField_(index, input)) : input.GetField(field.Name, field.Place);
}

bool FilterBase::PassesCoordinates(const cont::DataSet& input) const {
  return input.GetNumberOfCoordinateSystems() > 0 &&
         (passesCoordinates_ ||
          passed_.IsFieldSelected(input.GetCoordinateSystemName(), Association::Points));
}

void FilterBase::MapFields(const cont::DataSet& input, const FieldMapper& map, cont::DataSet& output) const {
  for (const cont::Field& field : input.GetFields()) {
    if (passed_.IsFieldSelected(field)) map(output, field);
  }
}

cont::DataSet FilterBase::CreateResult(const cont::DataSet& input) const {
  cont::DataSet output;
  PassesCoordinates(input) ? output.CopyStructure(input) : output.SetCellSet(input.GetCellSet());
  MapFields(
      input, [](cont::DataSet& to, const cont::Field& field) { to.AddField(field); }, output);
  return output;
}

cont::DataSet FilterBase::CreateResultField(const cont::DataSet& input, const cont::Field& field) const {
  cont::DataSet output = CreateResult(input);
  output.AddField(field);
  return output;
}

cont::DataSet FilterBase::CreateResult(const cont::DataSet& input, const cont::UnknownCellSet& cells,
                                       const FieldMapper& map) const {
  cont::DataSet output;
  output.SetCellSet(cells);
  if (PassesCoordinates(input)) {
    // They are mapped apart from the fields, one of which may have their name.
    const cont::CoordinateSystem& points = input.GetCoordinateSystem();
    const cont::Field given = cont::make_FieldPoint(points.GetName(), points.GetData());
    cont::DataSet scratch = output;
    map(scratch, given);
    if (const cont::Field* mapped = scratch.FindField(points.GetName(), Association::Points)) {
      // A grid's points that stay as they are remain a grid's.
      output.AddCoordinateSystem(HaveSameBytes(*mapped, given)
                                     ? points
                                     : cont::CoordinateSystem(points.GetName(), mapped->GetData()));
    } else if (scratch.GetNumberOfCoordinateSystems() > 0) {
      output.AddCoordinateSystem(scratch.GetCoordinateSystem());
    }
  }
  MapFields(input, map, output);
  return output;
}

cont::DataSet FilterBase::CreateResultCoordinateSystem(const cont::DataSet& input,
                                                       const cont::UnknownCellSet& cells,
                                                       const cont::CoordinateSystem& points,
                                                       const FieldMapper& map) const {
  cont::DataSet output;
  output.SetCellSet(cells);
  if (passesCoordinates_ || passed_.HasField(points.GetName(), Association::Points))
    output.AddCoordinateSystem(points);
  MapFields(input, map, output);
  return output;
}

}  // namespace vizlet::filter::detail
