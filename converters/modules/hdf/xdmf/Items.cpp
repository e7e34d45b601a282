#include "converters/modules/hdf/xdmf/Items.h"

#include <algorithm>

#include <vizlet/core/Text.h>

#include "converters/text/Numbers.h"

namespace vizlet::converters::detail::xdmf {
namespace {

/// Takes the next word off a text; none at its end.
std::string_view TakeItemWord(std::string_view& text) {
  const char* at = text.data();
  const char* const end = at + text.size();
  while (at != end && (IsBlank(*at) || *at == ',')) ++at;
  const char* const begin = at;
  while (at != end && !IsBlank(*at) && *at != ',') ++at;
  text = {at, end};
  return {begin, at};
}

/// Text has no precision of its own, so without one it is read in full.
ScalarType GetDeclaredType(const Node& item, bool isText) {
  const std::string name = Lowered(item.Get("NumberType", "DataType"));
  const std::string precision = item.Get("Precision");
  if (name == "string") return ScalarType::String;
  if (name == "char" || name == "uchar") return name == "char" ? ScalarType::Int8 : ScalarType::UInt8;
  if (name == "short" || name == "ushort") return name == "short" ? ScalarType::Int16 : ScalarType::UInt16;
  if (name == "double") return ScalarType::Float64;
  const std::size_t width = precision.empty()       ? 2
                            : precision.size() == 1 ? std::string_view("1248").find(precision[0])
                                                    : 4;
  const bool isReal = name.empty() || name == "float" || name == "real";
  if (isReal && (width == 2 || width == 3))
    return width == 3 || (isText && precision.empty()) ? ScalarType::Float64 : ScalarType::Float32;
  if ((name == "int" || name == "integer" || name == "uint") && width < 4)
    return static_cast<ScalarType>(2 * width + (name == "uint" ? 1 : 0));
  Fail("the number type {} of precision {} is not known", Quoted(item.Get("NumberType", "DataType")),
       Quoted(precision));
}

Item ReadInline(const Node& item, h5::Shape shape, std::optional<ScalarType> wanted) {
  std::string_view text = item.Xml->Value;
  const auto countWords = [all = text] {
    Id words = 0;
    for (std::string_view rest = all; !TakeItemWord(rest).empty();) ++words;
    return words;
  };
  if (shape.empty()) shape = {countWords()};
  const Id count = h5::CountValues(shape);
  const auto refuse = [&] {
    Fail("a <DataItem> has {} values, but its dimensions are {}", countWords(), h5::Show(shape));
  };
  const ScalarType declared = GetDeclaredType(item, true);
  if (declared == ScalarType::String && !wanted) {
    std::vector<std::string> words;
    if (countWords() != count) return {UnknownArrayHandle(std::vector{std::string(TrimBlanks(text))}), {1}};
    while (std::ssize(words) < count) words.emplace_back(TakeItemWord(text));
    return {UnknownArrayHandle(std::move(words)), shape};
  }
  if (count > std::ssize(text) / 2 + 1) refuse();
  const ScalarType type = wanted.value_or(declared);
  const NewArray values(type, count);
  cont::CallWithScalarType(type, [&]<typename T>(T) {
    for (T& value : std::span(values.As<T>(), AsSize(count))) {
      const std::string_view word = TakeItemWord(text);
      if (word.empty()) refuse();
      if (!ParseNumber(word, value)) Fail("in a <DataItem>, {}", ExplainBadNumber(word, type));
    }
  });
  if (!TakeItemWord(text).empty()) refuse();
  return {values.Array, shape};
}

/// A slab of numbers that lie in memory with this shape.
UnknownArrayHandle CopySlab(const char* from, Stored stored, const h5::Shape& shape, const h5::Slab& slab) {
  slab.CheckWithin(shape);
  const Id count = h5::CountValues(slab.Count);
  const Id size = static_cast<Id>(GetSize(stored.Type));
  const NewArray values(stored.Type, count);
  // The last dimensions, as far as they are whole, are copied in one run with the one before them.
  std::size_t outer = shape.size();
  Id run = 1;
  for (bool isWhole = true; isWhole && outer > 0 && slab.Stride[outer - 1] == 1;) {
    run *= slab.Count[--outer];
    isWhole = slab.Count[outer] == shape[outer];
  }
  h5::Shape index(shape.size(), 0);
  for (Id done = 0; done < count; done += run) {
    Id at = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
      at = at * shape[axis] + slab.Start[axis] + index[axis] * slab.Stride[axis];
    CopyNumbers(from + at * size, stored, values.Bytes + done * size, stored.Type, run);
    for (std::size_t axis = outer; axis-- > 0 && ++index[axis] == slab.Count[axis];) index[axis] = 0;
  }
  return values.Array;
}

Item CutItem(const Item& item, const h5::Slab* part) {
  if (part == nullptr) return item;
  if (!IsNumeric(item.Values.GetComponentType())) Fail("a hyperslab of text is not read");
  return {CopySlab(GetBytes(item.Values).data(), {item.Values.GetComponentType()}, item.Shape, *part),
          part->Count};
}

Item ReadBinary(const Node& item, const h5::Shape& shape, const h5::Slab* part) {
  const std::string path = item.Locate(std::string(TrimBlanks(item.Xml->Value)));
  return InContext(path, [&]() -> Item {
    if (const std::string packing = item.Get("Compression"); !packing.empty() && !SameWord(packing, "Raw"))
      Fail("binary data with the compression {} is not read; unpack the file", Quoted(packing));
    const Stored stored{GetDeclaredType(item, false),
                        item.Has("Endian", "Big") ? std::endian::big : std::endian::little};
    if (shape.empty() || stored.Type == ScalarType::String)
      Fail("binary data needs Dimensions and a type of number");
    if (h5::CountValues(shape) == 0) return {{stored.Type, 1}, shape};
    const InputFile file(path);
    const Id skipped = item.Xml->GetCount("Seek", 0);
    const Id needed = skipped + h5::CountValues(shape) * static_cast<Id>(GetSize(stored.Type));
    if (needed > std::ssize(file.GetBytes()))
      Fail("the file is cut short: it has {} bytes, but its {} values need {}", file.GetBytes().size(),
           h5::Show(shape), needed);
    const h5::Slab slab = part != nullptr ? *part : h5::Slab::Whole(shape);
    return {CopySlab(file.GetBytes().data() + skipped, stored, shape, slab), slab.Count};
  });
}

/// XDMF 3 can end an array's name with `|start:stride:count:dimensions`. This takes that off `name`.
std::optional<h5::Slab> TakeSelection(std::string_view& name) {
  const std::size_t bar = name.rfind('|');
  if (bar == name.npos) return {};
  std::string_view rest = name.substr(bar + 1);
  if (std::ranges::count(rest, ':') < 2 || rest.find_first_not_of("0123456789: \t\r\n") != rest.npos)
    return {};
  name = name.substr(0, bar);
  h5::Slab slab;
  for (h5::Shape* list : {&slab.Start, &slab.Stride, &slab.Count}) {
    const std::size_t end = std::min(rest.find(':'), rest.size());
    *list = ParseShape(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
    if (list->size() != slab.Start.size())
      Fail("the start, the stride and the count of {} differ in length", Quoted(name));
  }
  return slab;
}

/// An item with the shape that its element declares, if that has any.
Item Reshape(Item item, const h5::Shape& declared) {
  if (declared.empty()) return item;
  if (h5::CountValues(declared) != item.GetCount())
    Fail("a <DataItem> has the dimensions {}, but its data has {}", h5::Show(declared), h5::Show(item.Shape));
  // A flat list says less than the data's own shape.
  if (declared.size() > 1 || item.Shape.empty()) item.Shape = declared;
  return item;
}

}  // namespace

h5::Shape ParseShape(std::string_view text) {
  h5::Shape shape;
  for (std::string_view word; !(word = TakeItemWord(text)).empty();) {
    if (!ParseNumber(word, shape.emplace_back()) || shape.back() < 0 || shape.back() > MostItems)
      Fail("a dimension is {}, but must be a count from 0 to {}", Quoted(word), MostItems);
  }
  return shape;
}

UnknownArrayHandle Pick(const UnknownArrayHandle& values, std::span<const Id> indices) {
  std::vector<Run> runs;
  for (const Id index : indices) AppendRun(runs, 0, index, 1);
  return Splice({&values, 1}, runs, std::ssize(indices));
}

UnknownArrayHandle Interlace(std::vector<UnknownArrayHandle> columns) {
  const ScalarType first = columns[0].GetComponentType();
  const bool isOneType =
      std::ranges::count(columns, first, &UnknownArrayHandle::GetComponentType) == std::ssize(columns);
  const ScalarType type = isOneType && IsNumeric(first) ? first : ScalarType::Float64;
  const Id count = columns[0].GetNumberOfValues();
  Id width = 0;
  for (UnknownArrayHandle& column : columns) {
    if (column.GetNumberOfValues() != count)
      Fail("arrays of {} and of {} values cannot be put side by side", count, column.GetNumberOfValues());
    column = ConvertExactly(column, type);
    width += column.GetNumberOfComponents();
  }
  const NewArray joined(type, count, width);
  const Id size = static_cast<Id>(GetSize(type));
  for (char* to = joined.Bytes; const UnknownArrayHandle& column : columns) {
    const Id bytes = size * column.GetNumberOfComponents();
    const char* const from = GetBytes(column).data();
    for (Id row = 0; row < count; ++row) std::copy_n(from + row * bytes, bytes, to + row * width * size);
    if (count > 0) to += bytes;
  }
  return joined.Array;
}

Item ItemReader::ReadHdf(const Node& item, std::optional<ScalarType> type, const h5::Slab* part) {
  std::string_view text = TrimBlanks(item.Xml->Value);
  for (const std::string_view domain : {"FILE:", "SERIAL:", "PARALLEL:"})
    text.remove_prefix(text.starts_with(domain) ? domain.size() : 0);
  const std::optional<h5::Slab> selection = TakeSelection(text);
  // A colon after one letter may be a drive's.
  const std::size_t colon = std::min(text.find(":/", 2), text.rfind(':'));
  if (colon == text.npos) Fail("the HDF5 item {} must have the form FILE:/ARRAY", Quoted(text));
  const std::string path = item.Locate(std::string(TrimBlanks(text.substr(0, colon))));
  return InContext(path, [&]() -> Item {
    if (path != openPath_) {
      open_ = h5::Group::Open(path);
      openPath_ = path;
    }
    const h5::Array array = open_->GetArray(std::string(TrimBlanks(text.substr(colon + 1))));
    // An array that grows with each step is often declared with the length that it once had.
    if (part != nullptr && !selection && part->Count.size() == array.GetShape().size())
      return {array.Read(*part, type), part->Count};
    const h5::Slab slab = selection.value_or(h5::Slab::Whole(array.GetShape()));
    const h5::Shape declared = ParseShape(item.Get("Dimensions"));
    const Item whole{array.Read(slab, type), slab.Count};
    return InContext("the array " + Quoted(array.GetPath()), [&] {
      const Item shaped = Reshape(whole, declared);
      return CutItem(part != nullptr && !declared.empty() ? Item{whole.Values, declared} : shaped, part);
    });
  });
}

Item ItemReader::ReadDerived(const Node& item, const std::string& kind, std::optional<ScalarType> type,
                             Id depth) {
  const Nodes inner = item.List("DataItem");
  if (kind == "function") {
    std::vector<Item> arguments;
    arguments.reserve(inner.size());
    for (const Node* argument : inner) arguments.push_back(ReadPart(*argument, {}, nullptr, depth + 1));
    const std::string function = item.Get("Function");
    return Evaluate(function.empty() ? item.Xml->Value : function, arguments);
  }
  if (kind != "hyperslab" && kind != "coordinates" && kind != "coordinate")
    Fail("a <DataItem> of the type {} is not read", Quoted(item.Get("ItemType", "Type")));
  if (inner.size() != 2) Fail("a {} item needs two <DataItem>s, but has {}", kind, inner.size());
  const auto choice = ReadPart(*inner[0], ScalarType::Int64, nullptr, depth + 1).Values.GetComponents<Id>();
  const std::span<const Id> numbers = choice.ReadSpan();
  if (kind == "hyperslab") {
    const std::size_t rank = numbers.size() / 3;
    if (rank == 0 || numbers.size() % 3 != 0)
      Fail("a hyperslab needs a start, a stride and a count for each dimension");
    const auto row = [&](std::size_t index) {
      return h5::Shape(&numbers[index * rank], numbers.data() + (index + 1) * rank);
    };
    const h5::Slab slab{row(0), row(1), row(2)};
    return ReadPart(*inner[1], type, &slab, depth + 1);
  }
  const Item source = ReadPart(*inner[1], type, nullptr, depth + 1);
  const std::size_t rank = source.Shape.size();
  if (rank == 0 || numbers.size() % rank != 0)
    Fail("the coordinates of a value need a number for each of {} dimensions", rank);
  std::vector<Id> indices(numbers.size() / rank);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Id length = source.Shape[i % rank];
    if (numbers[i] < 0 || numbers[i] >= length)
      Fail("the coordinate {} is outside an array of {}", numbers[i], h5::Show(source.Shape));
    indices[i / rank] = indices[i / rank] * length + numbers[i];
  }
  return {Pick(source.Values, indices), {std::ssize(indices)}};
}

Item ItemReader::ReadPart(const Node& item, std::optional<ScalarType> type, const h5::Slab* part, Id depth) {
  if (depth > MostNesting || ++parts_ > 1000)
    Fail("its <DataItem>s lead back to themselves, or over 1000 make one array");
  const std::string kind = Lowered(item.Get("ItemType", "Type"));
  const std::string format = Lowered(item.Get("Format"));
  const h5::Shape declared = ParseShape(item.Get("Dimensions"));
  Item read;
  // Some files wrap an item in a plain one.
  if (item.Find("DataItem") != nullptr && (kind.empty() || kind == "uniform")) {
    read = ReadPart(*item.Find("DataItem"), type, part, depth + 1);
  } else if (item.Find("DataItem") != nullptr || kind == "function") {
    read = ReadDerived(item, kind, type, depth);
    // What is derived has its own count. Writers are careless with the dimensions that they declare for it.
    if (h5::CountValues(declared) == read.GetCount()) read = Reshape(read, declared);
    read = CutItem(read, part);
  } else if (format == "hdf" || format == "hdf5" || format == "h5") {
    read = ReadHdf(item, type, part);
  } else if (format == "binary") {
    read = ReadBinary(item, declared, part);
  } else if (format.empty() || format == "xml") {
    read = CutItem(ReadInline(item, declared, type), part);
  } else {
    Fail("data in the format {} is not read; XML, HDF and Binary are", Quoted(item.Get("Format")));
  }
  if (type) read.Values = ConvertExactly(read.Values, *type);
  return read;
}

Item ItemReader::Read(const Node& item, std::optional<ScalarType> type) {
  parts_ = 0;
  return ReadPart(item, type, nullptr, 0);
}

Item ItemReader::ReadOnly(const Node& parent, std::optional<ScalarType> type) {
  const Nodes items = parent.List("DataItem");
  if (items.size() != 1) Fail("the <{}> needs one <DataItem>, but has {}", parent.Xml->Name, items.size());
  return Read(*items[0], type);
}

std::vector<Float64> ItemReader::ReadNumbers(const Node& item) {
  const auto numbers = Read(item, ScalarType::Float64).Values.GetComponents<Float64>();
  return {numbers.ReadSpan().begin(), numbers.ReadSpan().end()};
}

}  // namespace vizlet::converters::detail::xdmf
