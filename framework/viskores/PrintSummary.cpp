// The members that describe arrays and meshes in text.
#include <ostream>

#include <vizlet/cont/data/DataSet.h>
#include <vizlet/core/Text.h>

namespace vizlet::cont {
namespace {

/// Prints `count` values of `width` components, each of which `print(index)` writes.
void PrintEnds(std::ostream& out, Id count, IdComponent width, bool full,
               const std::function<void(Id)>& print) {
  out << " [";
  for (Id i = 0; i < count; ++i) {
    if (i == 3 && count > 7 && !full) {
      out << " ...";
      i = count - 3;
    }
    out << (i == 0 ? "" : " ") << (width > 1 ? "(" : "");
    for (IdComponent component = 0; component < width; ++component) {
      out << (component == 0 ? "" : ",");
      print(i * width + component);
    }
    out << (width > 1 ? ")" : "");
  }
  out << "]";
}

}  // namespace

std::string UnknownArrayHandle::GetBaseComponentTypeName() const { return std::string(GetName(type_)); }

std::string UnknownArrayHandle::GetStorageTypeName() const {
  return TypeToString(erased_ ? erased_->GetStorageTag() : typeid(StorageTagBasic));
}

std::string UnknownArrayHandle::GetArrayTypeName() const {
  return "ArrayHandle<" + GetValueTypeName() + ", " + GetStorageTypeName() + ">";
}

void UnknownArrayHandle::PrintSummary(std::ostream& out, bool full) const {
  const Id count = GetNumberOfValues();
  out << count << " values of " << GetValueTypeName();
  if (strings_) {
    PrintEnds(out, count, components_, full, [&](Id i) { out << strings_->data()[i]; });
  } else if (IsNumeric(type_)) {
    CallWithScalarType(type_, [&]<typename T>(T) {
      const ArrayHandle<T> numbers = GetComponents<T>();
      PrintEnds(out, count, components_, full,
                [&, from = numbers.ReadPortal()](Id i) { out << +from.Get(i); });
    });
  }
  out << "\n";
}

void Field::PrintSummary(std::ostream& out, bool full) const {
  out << name_ << (IsPointField() ? " on points: " : IsCellField() ? " on cells: " : ": ");
  data_.PrintSummary(out, full);
}

void CoordinateSystem::PrintSummary(std::ostream& out, bool full) const {
  // A grid's points are not made for the sake of six of them.
  out << name_ << ": " << GetNumberOfPoints() << " points";
  const auto points = GetPoints();
  PrintEnds(out, GetNumberOfPoints(), 3, full,
            [&, from = points.ReadPortal()](Id i) { out << from.Get(i / 3)[i % 3]; });
  out << "\n";
}

void CellSet::PrintSummary(std::ostream& out) const {
  out << UnknownCellSet(*this).GetCellSetName() << ": " << GetNumberOfCells() << " cells on "
      << GetNumberOfPoints() << " points\n";
}

void DataSet::PrintSummary(std::ostream& out) const {
  if (coordinates_) coordinates_->PrintSummary(out);
  cells_.PrintSummary(out);
  for (const Field& field : GetFields()) field.PrintSummary(out);
}

}  // namespace vizlet::cont
