#include "converters/vtk/VtkArrays.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include <vtkBitArray.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkInformationIterator.h>
#include <vtkInformationKey.h>
#include <vtkNew.h>
#include <vtkStringArray.h>
#include <vtkVariant.h>

#include "converters/build/Unread.h"
#include "converters/build/VtkForms.h"

namespace vizlet::converters::detail {
namespace {

/// VTK's free function gets a pointer and nothing else, so the owners are looked up by it.
struct Loans {
  std::mutex Mutex;
  std::unordered_multimap<const void*, std::shared_ptr<const void>> Owners;
};

/// Never destroyed: VTK objects in static variables end their loans while the process ends.
Loans& GetLoans() {
  static auto* const loans = new Loans;
  return *loans;
}

void EndLoan(void* values) {
  const std::lock_guard lock(GetLoans().Mutex);
  if (const auto loan = GetLoans().Owners.find(values); loan != GetLoans().Owners.end())
    GetLoans().Owners.erase(loan);
}

constexpr int VtkTypes[] = {VTK_TYPE_INT8,  VTK_TYPE_UINT8,  VTK_TYPE_INT16, VTK_TYPE_UINT16,
                            VTK_TYPE_INT32, VTK_TYPE_UINT32, VTK_TYPE_INT64, VTK_TYPE_UINT64,
                            VTK_FLOAT,      VTK_DOUBLE,      VTK_BIT};

ScalarType GetScalarType(int vtkType) {
  if (vtkType == VTK_CHAR) return ScalarType::Int8;
  if (vtkType == VTK_ID_TYPE) return cont::ScalarTypeOf<vtkIdType>();
  if (vtkType == VTK_LONG) return cont::ScalarTypeOf<long>();
  if (vtkType == VTK_UNSIGNED_LONG) return cont::ScalarTypeOf<unsigned long>();
  return static_cast<ScalarType>(std::ranges::find(VtkTypes, vtkType) - std::begin(VtkTypes));
}

vtkSmartPointer<vtkAbstractArray> CopyStrings(const UnknownArrayHandle& strings) {
  const auto array = vtkSmartPointer<vtkStringArray>::New();
  array->SetNumberOfComponents(strings.GetNumberOfComponents());
  array->SetNumberOfTuples(strings.GetNumberOfValues());
  for (vtkIdType i = 0; const std::string& text : strings.GetStrings()) array->SetValue(i++, text);
  return array;
}

void BorrowInformation(vtkAbstractArray& array, Field& field) {
  if (!array.HasInformation()) return;
  const vtkNew<vtkInformationIterator> key;
  key->SetInformationWeak(array.GetInformation());
  for (key->InitTraversal(); key->IsDoneWithTraversal() == 0; key->GoToNextItem()) {
    if (const char* name = key->GetCurrentKey()->GetName(); std::string_view(name) != UnitsKeyName)
      LeaveKeyUnread(name);
  }
  if (const char* units = array.GetInformation()->Get(vtkDataArray::UNITS_LABEL())) field.SetUnits(units);
}

}  // namespace

vtkSmartPointer<vtkDataArray> LendArray(const UnknownArrayHandle& numbers, bool asIds) {
  const ScalarType type = numbers.GetComponentType();
  const bool ids = asIds && type == cont::ScalarTypeOf<vtkIdType>();
  auto array = vtk::TakeSmartPointer(
      vtkDataArray::CreateDataArray(ids ? VTK_ID_TYPE : VtkTypes[static_cast<int>(type)]));
  array->SetNumberOfComponents(numbers.GetNumberOfComponents());
  const Id count = numbers.GetNumberOfValues() * numbers.GetNumberOfComponents();
  if (count == 0) return array;
  if (auto* bits = vtkBitArray::SafeDownCast(array)) {
    bits->SetNumberOfTuples(numbers.GetNumberOfValues());
    std::ranges::copy(PackBits(numbers), bits->GetPointer(0));
    return array;
  }
  std::shared_ptr<const void> owner = numbers.GetBuffer().Lend();
  array->SetVoidArray(const_cast<void*>(owner.get()), count, 0,
                      vtkAbstractArray::VTK_DATA_ARRAY_USER_DEFINED);
  array->SetArrayFreeFunction(EndLoan);
  const std::lock_guard lock(GetLoans().Mutex);
  GetLoans().Owners.emplace(owner.get(), owner);
  return array;
}

UnknownArrayHandle BorrowArray(vtkAbstractArray& array) {
  const IdComponent components = array.GetNumberOfComponents();
  const Id count = array.GetNumberOfTuples() * components;
  vtkSmartPointer<vtkDataArray> numbers = vtkDataArray::SafeDownCast(&array);
  if (numbers == nullptr) {
    std::vector<std::string> strings(AsSize(count));
    for (vtkIdType i = 0; std::string & text : strings) text = array.GetVariantValue(i++).ToString();
    return UnknownArrayHandle(std::move(strings), components);
  }
  if (auto* bits = vtkBitArray::SafeDownCast(numbers))
    return Regroup(UnpackBits(reinterpret_cast<const char*>(bits->GetPointer(0)), count), components);
  if (!numbers->HasStandardMemoryLayout()) {
    numbers.TakeReference(vtkDataArray::CreateDataArray(array.GetDataType()));
    numbers->DeepCopy(&array);
  }
  const ScalarType type = GetScalarType(numbers->GetDataType());
  return {type, components,
          cont::Buffer::Borrow(numbers->GetVoidPointer(0), AsSize(count) * GetSize(type),
                               std::make_shared<vtkSmartPointer<vtkDataArray>>(numbers))};
}

void LendField(const Field& field, vtkFieldData& to) {
  vtkSmartPointer<vtkAbstractArray> array;
  if (field.GetComponentType() == ScalarType::String) {
    array = CopyStrings(field.GetData());
  } else {
    array = LendArray(field.GetData(), field.HasIdType());
  }
  if (!field.GetUnits().empty())
    array->GetInformation()->Set(vtkDataArray::UNITS_LABEL(), field.GetUnits().c_str());
  for (vtkIdType i = 0; const std::string& name : field.GetComponentNames()) {
    if (!name.empty()) array->SetComponentName(i, name.c_str());
    ++i;
  }
  // VTK compares a new array's name with every other, so it gets it afterwards, unless VTK must see it.
  if (field.GetName() == cont::GhostFieldName) array->SetName(cont::GhostFieldName);
  const int index = to.AddArray(array);
  array->SetName(field.GetName().c_str());
  auto* attributes = vtkDataSetAttributes::SafeDownCast(&to);
  for (int number = 0; attributes != nullptr && number < vtkDataSetAttributes::NUM_ATTRIBUTES; ++number) {
    if (const auto role = static_cast<FieldRole>(number); field.HasRole(role) && VtkAllowsRole(field, role))
      attributes->SetActiveAttribute(index, number);
  }
}

void BorrowFields(vtkFieldData* from, Association association, DataSet& to) {
  auto* attributes = vtkDataSetAttributes::SafeDownCast(from);
  for (int index = 0; from != nullptr && index < from->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* array = from->GetAbstractArray(index);
    if (array == nullptr) continue;
    Field field(array->GetName() != nullptr ? array->GetName() : "", association, BorrowArray(*array));
    field.SetIdType(array->GetDataType() == VTK_ID_TYPE && field.GetComponentType() == ScalarType::Int64);
    std::vector<std::string> names(array->HasAComponentName() ? AsSize(array->GetNumberOfComponents()) : 0);
    for (vtkIdType i = 0; std::string & name : names) {
      if (const char* given = array->GetComponentName(i++)) name = given;
    }
    field.SetComponentNames(std::move(names));
    BorrowInformation(*array, field);
    for (int role = 0; attributes != nullptr && role < vtkDataSetAttributes::NUM_ATTRIBUTES; ++role)
      field.SetRole(static_cast<FieldRole>(role), attributes->GetAbstractAttribute(role) == array);
    AddFileField(to, field);
  }
}

}  // namespace vizlet::converters::detail
