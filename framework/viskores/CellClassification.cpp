#include <vizlet/viskores/CellClassification.h>

#include <fmt/core.h>

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

const std::string& GetGlobalGhostCellFieldName() {
  static const std::string name = GhostFieldName;
  return name;
}

bool DataSet::HasGhostCellField() const { return HasCellField(GhostFieldName); }

const std::string& DataSet::GetGhostCellFieldName() const { return GetGlobalGhostCellFieldName(); }

Field DataSet::GetGhostCellField() const {
  return HasGhostCellField()
             ? GetCellField(GhostFieldName)
             : make_FieldCell(GhostFieldName, ArrayHandleConstant<UInt8>(0, GetNumberOfCells()));
}

void DataSet::SetGhostCellField(const Field& flags) {
  if (!flags.IsCellField() || flags.GetNumberOfComponents() != 1 || !IsNumeric(flags.GetComponentType())) {
    throw ErrorBadValue(
        fmt::format(R"(the field "{}" cannot mark ghost cells; a cell field of one number to a cell can)",
                    flags.GetName()));
  }
  const UnknownArrayHandle bytes = flags.GetData().ConvertTo(ScalarType::UInt8);
  AddField(flags);
  AddCellField(GhostFieldName, bytes);
}

void DataSet::SetGhostCellField(const UnknownArrayHandle& flags) { SetGhostCellField(GhostFieldName, flags); }

void DataSet::SetGhostCellField(const std::string& name, const UnknownArrayHandle& flags) {
  SetGhostCellField(make_FieldCell(name, flags));
}

void DataSet::SetGhostCellField(const std::string& name) { SetGhostCellField(GetCellField(name)); }

void DataSet::SetGhostCellFieldName(const std::string& name) { SetGhostCellField(name); }

}  // namespace vizlet::cont
