#include "converters/xml/Document.h"

#include <algorithm>

#include <expat.h>

#include "converters/text/Numbers.h"
#include "converters/xml/Packing.h"

namespace vizlet::converters::detail {
namespace {

/// Builds the elements from Expat's events, and stops at the appended data, which is not XML.
class XmlParser {
public:
  /// Without an `encoding`, the file says which it has.
  XmlParser(const InputFile& file, std::string_view text, bool isVtk, const char* encoding = nullptr)
      : file_(file), text_(text), isVtk_(isVtk), parser_(XML_ParserCreate(encoding), XML_ParserFree) {
    XML_Parser parser = parser_.get();
    XML_SetUserData(parser, this);
    XML_SetElementHandler(
        parser,
        [](void* self, const char* name, const char** attributes) { Self(self).Open(name, attributes); },
        [](void* self, const char*) { Self(self).Close(); });
    if (!isVtk) {
      CollectValues();
      XML_SetSkippedEntityHandler(parser, [](void* self, const char* name, int isParameter) {
        if (isParameter == 0) Self(self).Stop(fmt::format("the XML entity {} is not declared", Quoted(name)));
      });
      XML_SetExternalEntityRefHandler(
          parser, [](XML_Parser from, const char*, const char*, const char* name, const char*) {
            Self(XML_GetUserData(from))
                .Stop(fmt::format("the XML entity in the file {} is not read; use xi:include", Quoted(name)));
            return 0;
          });
      return;
    }
    XML_SetCommentHandler(parser, [](void* self, const char*) { Self(self).PassMarkup(); });
    XML_SetCdataSectionHandler(
        parser, [](void* self) { Self(self).PassMarkup(); }, [](void* self) { Self(self).PassMarkup(); });
    XML_SetEntityDeclHandler(parser, [](void* self, auto...) {
      Self(self).Stop("it declares an XML entity, which VTK files do not");
    });
  }

  /// The root element. `appended` gets all that follows the start of the appended data, if there is any.
  XmlElement Parse(std::optional<std::string_view>& appended) {
    bool sound = true;
    // Expat copies what it is given, and most of a binary file is not for it.
    for (std::size_t begin = 0, step = 8192; sound && begin < text_.size();
         begin += step, step = std::min(2 * step, InputFile::Window / 4)) {
      const std::string_view part = text_.substr(begin, step);
      sound = XML_Parse(parser_.get(), part.data(), static_cast<int>(part.size()),
                        begin + step >= text_.size()) == XML_STATUS_OK;
      file_.Release(part);
    }
    if (!fault_.empty()) Fail("{}", fault_);
    if (stopped_) appended = text_.substr(textBegin_);
    if (!sound && !stopped_) {
      const XML_Error error = XML_GetErrorCode(parser_.get());
      const bool isCut = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                         error == XML_ERROR_PARTIAL_CHAR;
      const auto place = AsSize(std::clamp<Id>(XML_GetCurrentByteIndex(parser_.get()), 0, std::ssize(text_)));
      if (isCut) Fail("the file is cut short: it ends before its XML does");
      Fail("line {}: the XML is broken: {}", file_.GetLine(text_.data() + place), XML_ErrorString(error));
    }
    if (top_.Children.empty()) Fail("the file is empty");
    return std::move(top_.Children[0]);
  }

  bool HasBadByte() const { return XML_GetErrorCode(parser_.get()) == XML_ERROR_INVALID_TOKEN; }

private:
  static XmlParser& Self(void* self) { return *static_cast<XmlParser*>(self); }

  void Stop(std::string fault) {
    stopped_ = true;
    fault_ = std::move(fault);
    XML_StopParser(parser_.get(), XML_FALSE);
  }

  /// Gives the open element the text since the last markup.
  void PassMarkup() {
    if (!isVtk_) return;
    const auto begin = AsSize(XML_GetCurrentByteIndex(parser_.get()));
    const std::string_view text = text_.substr(textBegin_, begin - std::min(begin, textBegin_));
    if (!std::ranges::all_of(text, IsBlank)) open_.back()->Text.push_back(text);
    textBegin_ = begin + AsSize(XML_GetCurrentByteCount(parser_.get()));
  }

  void Open(const char* name, const char** attributes) {
    PassMarkup();
    if (std::ssize(open_) > MostNesting)
      return Stop(fmt::format("its XML nests deeper than the limit of {}", MostNesting));
    if (++elements_ > MostXmlElements)
      return Stop(fmt::format("it has more than the limit of {} XML elements", MostXmlElements));
    XmlElement& element = open_.back()->Children.emplace_back();
    element.Name = name;
    for (; *attributes != nullptr; attributes += 2)
      element.Attributes.emplace_back(attributes[0], attributes[1]);
    open_.push_back(&element);
    if (isVtk_ && element.Name == "AppendedData") Stop({});
    if (element.Name == "InformationKey") CollectValues();
  }

  void CollectValues() {
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      Self(self).open_.back()->Value.append(text, AsSize(size));
    });
  }

  void Close() {
    if (stopped_) return;
    PassMarkup();
    if (isVtk_) XML_SetCharacterDataHandler(parser_.get(), nullptr);
    open_.pop_back();
  }

  const InputFile& file_;
  std::string_view text_;
  bool isVtk_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
  XmlElement top_;
  std::vector<XmlElement*> open_ = {&top_};
  Id elements_ = 0;
  std::size_t textBegin_ = 0;
  bool stopped_ = false;
  std::string fault_;
};

/// The place of an attribute's value among `choices`; 0 if it is absent.
std::size_t Choose(const XmlElement& element, std::string_view attribute,
                   std::span<const std::string_view> choices) {
  const std::string value = element.Get(attribute);
  const auto chosen =
      std::ranges::find_if(choices, [&](std::string_view choice) { return SameWord(choice, value); });
  if (chosen != choices.end()) return AsSize(chosen - choices.begin());
  if (!value.empty()) Fail("its {} is {}, which is not known", attribute, Quoted(value));
  return 0;
}

void CollectXmlOffsets(const XmlElement& element, std::vector<std::size_t>& offsets) {
  if (UInt64 offset = 0; ParseNumber(TrimBlanks(element.Get("offset")), offset)) offsets.push_back(offset);
  for (const XmlElement& child : element.Children) CollectXmlOffsets(child, offsets);
}

}  // namespace

const std::string* XmlElement::Find(std::string_view attribute) const {
  for (const auto& [name, value] : Attributes) {
    if (name == attribute) return &value;
  }
  return nullptr;
}

const XmlElement* XmlElement::FindChild(std::string_view name) const {
  const auto found = std::ranges::find(Children, name, &XmlElement::Name);
  return found != Children.end() ? &*found : nullptr;
}

const XmlElement& XmlElement::GetChild(std::string_view name) const {
  const XmlElement* child = FindChild(name);
  if (child == nullptr) Fail("<{}> has no <{}>", Name, name);
  return *child;
}

std::string XmlElement::Get(std::string_view attribute) const {
  const std::string* value = Find(attribute);
  return value != nullptr ? *value : std::string();
}

std::vector<Float64> XmlElement::GetNumbers(std::string_view attribute, std::size_t count) const {
  std::vector<Float64> numbers;
  const std::string text = Get(attribute);
  for (auto at = text.begin(); (at = std::find_if_not(at, text.end(), IsBlank)) != text.end();) {
    const std::string_view word(at, std::find_if(at, text.end(), IsBlank));
    if (!ParseNumber(word, numbers.emplace_back()))
      Fail("{} of <{}>: {}", attribute, Name, ExplainBadNumber(word, ScalarType::Float64));
    at += std::ssize(word);
  }
  if (count > 0 && !numbers.empty() && numbers.size() != count)
    Fail("{} of <{}> has {} numbers, but needs {}", attribute, Name, numbers.size(), count);
  return numbers;
}

Id XmlElement::GetCount(std::string_view attribute, std::optional<Id> absent, Id most) const {
  const std::vector<Float64> numbers = GetNumbers(attribute, 1);
  if (numbers.empty() && absent) return *absent;
  if (numbers.empty()) Fail("<{}> has no {}", Name, attribute);
  const Float64 count = numbers[0];
  if (!(count >= 0 && count <= static_cast<Float64>(most)) ||
      count != static_cast<Float64>(static_cast<Id>(count)))
    Fail("{} of <{}> is {}, but must be a count from 0 to {}", attribute, Name, count, most);
  return static_cast<Id>(count);
}

XmlElement ParseXml(const InputFile& file) {
  const std::string_view text = TrimBlanks(file.GetText());
  std::optional<std::string_view> appended;
  XmlParser parser(file, text, false);
  try {
    return parser.Parse(appended);
  } catch (const cont::ErrorFile&) {
    if (!parser.HasBadByte()) throw;
  }
  return XmlParser(file, text, false, "ISO-8859-1").Parse(appended);
}

XmlDocument::XmlDocument(InputFile file) : File(std::move(file)) {
  const std::string_view text = File.GetText();
  std::optional<std::string_view> appended;
  Root = XmlParser(File, {std::ranges::find_if_not(text, IsBlank), text.end()}, true).Parse(appended);
  if (Root.Name != "VTKFile") Fail("it is XML, but starts with <{}> in place of <VTKFile>", Root.Name);
  Type = Root.Get("type");
  ParseNumber(Root.Get("version"), Version);
  constexpr std::string_view orders[] = {"LittleEndian", "BigEndian"};
  constexpr std::string_view headerTypes[] = {"UInt32", "UInt64"};
  constexpr std::string_view encodings[] = {"base64", "raw"};
  Order = Choose(Root, "byte_order", orders) == 0 ? std::endian::little : std::endian::big;
  HeaderType = Choose(Root, "header_type", headerTypes) == 0 ? ScalarType::UInt32 : ScalarType::UInt64;
  Compression = static_cast<plugin::Compression>(Choose(Root, "compressor", XmlCompressorNames));
  if (!appended) return;

  IsAppendedBase64 = Choose(Root.GetChild("AppendedData"), "encoding", encodings) == 0;
  const std::size_t tail = appended->size() - std::min<std::size_t>(appended->size(), 1 << 16);
  if (appended->substr(tail).rfind("</VTKFile>") == std::string_view::npos)
    Fail("the file is cut short: it ends inside its appended data");
  Appended = {std::ranges::find_if_not(*appended, IsBlank), appended->end()};
  if (Appended.starts_with('_')) Appended.remove_prefix(1);
  CollectXmlOffsets(Root, offsets_);
  if (const std::size_t end = appended->substr(tail).find('<');
      IsAppendedBase64 && end != std::string_view::npos)
    offsets_.push_back(AsSize(appended->data() + tail + end - Appended.data()));
  std::ranges::sort(offsets_);
}

std::string_view XmlDocument::GetAppendedText(std::size_t offset) const {
  return IsAppendedBase64 ? GetUpToNextArray(offset) : Appended.substr(offset);
}

std::string_view XmlDocument::GetAppendedBytes(const XmlElement& array) const {
  if (array.Find("offset") == nullptr) return {};
  UInt64 offset = 0;
  const bool isSound = ParseNumber(TrimBlanks(array.Get("offset")), offset) && offset < Appended.size();
  return isSound ? GetUpToNextArray(offset) : Appended;
}

std::string_view XmlDocument::GetUpToNextArray(std::size_t offset) const {
  const auto next = std::ranges::upper_bound(offsets_, offset);
  return Appended.substr(offset, next != offsets_.end() ? *next - offset : std::string_view::npos);
}

}  // namespace vizlet::converters::detail
