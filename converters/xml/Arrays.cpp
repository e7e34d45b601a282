#include "converters/xml/Arrays.h"

#include <algorithm>
#include <set>

#include <vizlet/plugin/Selection.h>

#include "converters/build/Unread.h"
#include "converters/text/Scanner.h"
#include "converters/text/XmlText.h"
#include "converters/xml/BinaryArray.h"
#include "converters/xml/Unchanged.h"

namespace vizlet::converters::detail {
namespace {

ScalarType GetStoredType(const XmlElement& array) {
  const std::string name = array.Get("type");
  for (int index = 0; index <= static_cast<int>(ScalarType::String); ++index) {
    if (SameWord(name, GetXmlName(static_cast<ScalarType>(index)))) return static_cast<ScalarType>(index);
  }
  Fail("its type is {}; Int8 to UInt64, Float32, Float64, Bit and String can be read", Quoted(name));
}

std::string DescribeArray(const XmlElement& array) {
  return array.Get("Name").empty() ? "an array without a name" : "the array " + Quoted(array.Get("Name"));
}

/// Whether an array of `found` items can be cut to the `wanted`, as VTK does. Twice or three times as many
/// are more likely components that are not declared, and cutting would scramble those.
bool CanCut(const XmlElement& array, Id found, Id wanted, Id mostSpare) {
  if (wanted == 0 || found <= wanted || found - wanted > mostSpare || (wanted > 2 && found % wanted == 0))
    return false;
  LeaveUnread(fmt::format("the values of {} that are beyond its count", DescribeArray(array)));
  return true;
}

/// The numbers of one array, in text or in binary. Strings, and bits in binary, are read as bytes.
class XmlNumbers {
public:
  XmlNumbers(const XmlDocument& document, const XmlElement& array) : Own(GetStoredType(array)), Array(array) {
    const std::string format = array.Get("format");
    if (SameWord(format, "appended") || (format.empty() && array.Find("offset") != nullptr)) {
      const auto offset = AsSize(array.GetCount("offset"));
      if (offset >= document.Appended.size())
        Fail("its offset, {}, is beyond the end of the appended data", offset);
      binary_.emplace(document, document.GetAppendedText(offset), document.IsAppendedBase64);
    } else if (SameWord(format, "binary")) {
      binary_.emplace(document, array.Text.empty() ? "" : array.Text[0], true);
    } else if (!SameWord(format, "ascii")) {
      Fail("its format is {}; ascii, binary and appended can be read", Quoted(format));
    }
    stored_ = Own == ScalarType::String || IsPacked() ? ScalarType::UInt8 : Own;
    if (binary_) {
      Count = binary_->GetSize() / static_cast<Id>(GetSize(stored_));
      // Some solvers count the size's own bytes too.
      slack_ = static_cast<Id>(GetSize(document.HeaderType) / GetSize(stored_));
      return;
    }
    for (const std::string_view text : array.Text) {
      const Scanner scanner(document.File, text);
      Count += texts_.emplace_back(scanner, scanner.CountWords()).second;
    }
  }

  bool IsPacked() const { return Own == ScalarType::Bit && binary_; }
  bool IsText() const { return !binary_; }

  /// Throws unless there are `wanted` numbers, and few enough others.
  void Expect(Id wanted, Id mostSpare) const {
    if (Count == wanted || Count == wanted + slack_ || CanCut(Array, Count, wanted, mostSpare)) return;
    // A word that is no number says more than the count does.
    for (auto [scanner, words] : texts_) {
      for (Id left = std::min<Id>(words, 1000); left > 0; --left) scanner.Number<Float64>();
    }
    Fail("it has {} {}, but {} are needed", Count, IsPacked() ? "bytes" : "numbers", wanted);
  }

  void Read(char* to, ScalarType type, Id count) {
    if (binary_) return binary_->Read(stored_, to, type, count);
    for (auto& [scanner, words] : texts_) {
      const Id taken = std::min(words, count);
      scanner.ReadText(to, type, taken);
      to += AsSize(taken) * GetSize(type);
      count -= taken;
    }
  }

  /// Has `Read` give only these numbers, which are binary.
  void Narrow(Id first, Id count) {
    const auto size = static_cast<Id>(GetSize(stored_));
    if (binary_) binary_->Narrow(first * size, count * size);
  }

  ScalarType Own;
  const XmlElement& Array;
  Id Count = 0;

private:
  ScalarType stored_;
  Id slack_ = 0;
  std::optional<XmlBinaryArray> binary_;
  std::vector<std::pair<Scanner, Id>> texts_;
};

/// Strings are their characters, each with a zero after it. In text, a character may be signed.
UnknownArrayHandle ReadXmlStrings(XmlNumbers& numbers, std::optional<Id> count, Id components) {
  const ScalarType type = numbers.IsText() ? ScalarType::Int16 : ScalarType::UInt8;
  const NewArray codes(type, numbers.Count);
  numbers.Read(codes.Bytes, type, numbers.Count);
  const UnknownArrayHandle bytes = codes.Array.ConvertTo(ScalarType::UInt8);
  std::string_view text = GetBytes(bytes);
  const Id found = std::ranges::count(text, '\0') + (text.empty() || text.back() == '\0' ? 0 : 1);
  const Id wanted = count.value_or(found / components) * components;
  if (found != wanted && !CanCut(numbers.Array, found, wanted, MostItems))
    Fail("it has {} strings, but {} are needed", found, wanted);
  std::vector<std::string> strings(AsSize(wanted));
  for (std::string& string : strings) {
    string = text.substr(0, text.find('\0'));
    text.remove_prefix(std::min(string.size() + 1, text.size()));
  }
  return UnknownArrayHandle(std::move(strings), static_cast<IdComponent>(components));
}

std::vector<std::string> GetComponentNames(const XmlElement& array, IdComponent components) {
  constexpr std::string_view prefix = "ComponentName";
  std::vector<std::string> names;
  for (const auto& [attribute, value] : array.Attributes) {
    UInt32 index = 0;
    if (!attribute.starts_with(prefix) || !ParseNumber(attribute.substr(prefix.size()), index) ||
        index >= AsSize(components))
      continue;
    names.resize(AsSize(components));
    names[index] = value;
  }
  return names;
}

}  // namespace

std::vector<const XmlElement*> XmlArrays::List(const XmlElement* parent) const {
  std::vector<const XmlElement*> arrays;
  if (parent == nullptr) return arrays;
  for (const XmlElement& child : parent->Children) {
    if (child.Name != "DataArray" && child.Name != "Array") continue;
    const std::vector<Float64> steps = child.GetNumbers("TimeStep");
    if (steps.empty() || std::ranges::count(steps, static_cast<Float64>(Step)) > 0) arrays.push_back(&child);
  }
  return arrays;
}

const XmlElement* XmlArrays::Find(const XmlElement* parent, std::string_view name) const {
  for (const XmlElement* array : List(parent)) {
    if (array->Get("Name") == name) return array;
  }
  return nullptr;
}

UnknownArrayHandle XmlArrays::Read(const XmlElement& array, std::optional<Id> count,
                                   const std::optional<Stretch>& wanted) const {
  const auto cut = [&](const UnknownArrayHandle& all) {
    return wanted ? Splice({&all, 1}, std::array{Run{0, wanted->First, 0, wanted->Count}}, wanted->Count)
                  : all;
  };
  return InContext(DescribeArray(array), [&] {
    const Id components = std::max<Id>(array.GetCount("NumberOfComponents", 1, MostComponents), 1);
    if (count == 0) {
      const ScalarType type = GetStoredType(array);
      // VTK's writers leave an empty array's data, and its offset, undefined.
      if (array.Text.empty() && IsNumeric(type)) return NewArray(type, 0, components).Array;
      if (array.Text.empty())
        return UnknownArrayHandle(std::vector<std::string>(), static_cast<IdComponent>(components));
    }
    XmlNumbers numbers(Document, array);
    if (numbers.Own == ScalarType::String) return cut(ReadXmlStrings(numbers, count, components));
    const Id total = count.value_or(numbers.Count * (numbers.IsPacked() ? 8 : 1) / components) * components;
    const Id stored = numbers.IsPacked() ? (total + 7) / 8 : total;
    // VTK's writer gives bits a size of a byte for each.
    if (!numbers.IsPacked() || numbers.Count < stored) numbers.Expect(stored, MostSpare * components);
    if (wanted && !numbers.IsText() && !numbers.IsPacked()) {
      const NewArray values(numbers.Own, wanted->Count, components);
      numbers.Narrow(wanted->First * components, wanted->Count * components);
      numbers.Read(values.Bytes, numbers.Own, wanted->Count * components);
      return values.Array;
    }
    const NewArray values(numbers.IsPacked() ? ScalarType::UInt8 : numbers.Own, stored);
    numbers.Read(values.Bytes, values.Array.GetComponentType(), stored);
    return cut(Regroup(numbers.IsPacked() ? UnpackBits(values.Bytes, total) : values.Array, components));
  });
}

UnknownArrayHandle XmlArrays::ReadIntegers(const XmlElement* parent, std::string_view name, ScalarType type,
                                           std::optional<Id> count, Id zeros) const {
  const XmlElement* array = Find(parent, name);
  if (array == nullptr && count != 0) Fail("the array {} is missing", Quoted(name));
  return InContext("the array " + Quoted(name), [&] {
    std::optional<XmlNumbers> numbers;
    if (count != 0 || (array != nullptr && !array->Text.empty())) {
      numbers.emplace(Document, *array);
      if (numbers->Own >= ScalarType::Bit) Fail("it needs a type of integer");
      count = count.value_or(numbers->Count);
      // More offsets than the count says would be cells that are dropped.
      numbers->Expect(*count, zeros > 0 ? 0 : MostSpare);
    }
    const NewArray values(type, zeros + *count);
    char* const to = std::fill_n(values.Bytes, AsSize(zeros) * GetSize(type), '\0');
    if (numbers) numbers->Read(to, type, *count);
    return values.Array;
  });
}

UnknownArrayHandle XmlArrays::ReadPlaces(const XmlElement& array, Id count,
                                         const std::optional<Stretch>& wanted) const {
  if (const std::string units = ReadXmlUnits(array); !units.empty())
    LeaveUnread(fmt::format("the units of the coordinates, {}", Quoted(units)));
  return ReadUnlessUnchanged(*this, array, count, wanted, true);
}

std::vector<Field> XmlArrays::ListFields(const XmlElement* parent, Association association) const {
  std::vector<Field> fields;
  for (std::set<std::string> names{""}; const XmlElement* array : List(parent)) {
    Field& field =
        fields.emplace_back(array->Get("Name"), association, UnknownArrayHandle(ScalarType::Float32, 1));
    const bool isFirst = names.insert(field.GetName()).second;
    for (int role = 0; const char* name : XmlRoleNames)
      field.SetRole(static_cast<FieldRole>(role++), isFirst && parent->Get(name) == field.GetName());
  }
  return fields;
}

void XmlArrays::ReadFields(const XmlElement* parent, Association association, std::optional<Id> count,
                           DataSet& data, const std::optional<Stretch>& wanted) const {
  std::vector<Field> fields = ListFields(parent, association);
  for (std::size_t index = 0; const XmlElement* array : List(parent)) {
    Field& field = fields[index++];
    if (!plugin::WantsField(Request, field)) continue;
    const bool hasOwnCount = !count && array->Find("NumberOfTuples") != nullptr;
    field.SetData(ReadUnlessUnchanged(*this, *array, hasOwnCount ? array->GetCount("NumberOfTuples") : count,
                                      wanted, false));
    field.SetIdType(array->Get("IdType") == "1" && field.GetComponentType() == ScalarType::Int64);
    field.SetComponentNames(GetComponentNames(*array, field.GetNumberOfComponents()));
    field.SetUnits(ReadXmlUnits(*array));
    AddFileField(data, field);
  }
}

std::string ReadXmlUnits(const XmlElement& array) {
  std::string units;
  for (const auto& [attribute, value] : array.Attributes) {
    if (SameWord(attribute, "units") || SameWord(attribute, "unit")) units = value;
  }
  for (const XmlElement& key : array.Children) {
    if (key.Name != "InformationKey") continue;
    if (key.Get("name") == UnitsKeyName) {
      units = TrimBlanks(key.Value);
    } else {
      LeaveKeyUnread(key.Get("name"));
    }
  }
  return units;
}

}  // namespace vizlet::converters::detail
