#include "converters/modules/cgns/CgnsFile.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include <vtk_cgns.h>
#include <vtk_hdf5.h>
#include VTK_CGNS(cgns_io.h)

#include "converters/modules/common/Databases.h"
#include "converters/modules/common/WholeNumbers.h"
#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {
namespace {

std::mutex cgnsMutex;

void CheckCgns(int status, std::string_view what) {
  if (status == CGIO_ERR_NONE) return;
  char cause[CGIO_MAX_ERROR_LENGTH + 1] = {};
  cgio_error_message(cause);
  Fail("it is damaged: {} cannot be read ({})", what.empty() ? "its first node" : what, cause);
}

/// An ADF header has the place of the file's last byte, as a block of 4,096 bytes and an offset in it.
void CheckAdfLength(std::string_view bytes) {
  if (bytes.size() < 186) Fail("it is cut short: it ends inside its header");
  const char* const end = &bytes[146];
  UInt64 block = 0;
  UInt32 offset = 0;
  if (bytes[25] == 'A') {
    std::from_chars(end, end + 8, block, 16);
    std::from_chars(end + 8, end + 12, offset, 16);
  } else {
    const std::endian order = bytes[100] == 'L' ? std::endian::little : std::endian::big;
    CopyNumbers(end, {ScalarType::UInt64, order}, reinterpret_cast<char*>(&block), ScalarType::UInt64, 1);
    CopyNumbers(end + 8, {ScalarType::UInt32, order}, reinterpret_cast<char*>(&offset), ScalarType::UInt32,
                1);
  }
  CheckLength(bytes, block * 4096 + offset + 1);
}

/// Gives the most bytes that one of its arrays can have.
Id CheckCgnsLength(const std::string& path) {
  const InputFile file(path);
  const bool isHdf5 = CheckHdf5Length(file.GetBytes());
  if (!isHdf5 && file.GetBytes().substr(0, 16).find("ADF Database") == std::string_view::npos)
    Fail("it does not start as ADF or HDF5 does, so it is no CGNS file");
  if (!isHdf5) CheckAdfLength(file.GetBytes());
  return GetMostArrayBytes(std::ssize(file.GetBytes()), isHdf5);
}

}  // namespace

/// The library's id of a node.
class CgnsFile::Handle {
public:
  Handle(const CgnsFile& file, double id) : file_(file), id_(id) {}
  Handle(const CgnsFile& file, const CgnsNode& node) : Handle(file, file.rootId_) {
    if (!node.Path.empty())
      CheckCgns(cgio_get_node_id(file.number_, file.rootId_, node.Path.c_str(), &id_), node.Path);
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (std::bit_cast<UInt64>(id_) != std::bit_cast<UInt64>(file_.rootId_))
      cgio_release_id(file_.number_, id_);
  }

  double Get() const { return id_; }

private:
  const CgnsFile& file_;
  double id_;
};

const CgnsNode* FindNode(const std::vector<CgnsNode>& nodes, std::string_view nameOrLabel) {
  const auto found =
      std::ranges::find(nodes, nameOrLabel, nameOrLabel.ends_with("_t") ? &CgnsNode::Label : &CgnsNode::Name);
  return found != nodes.end() ? &*found : nullptr;
}

const CgnsNode& GetNode(const std::vector<CgnsNode>& nodes, std::string_view nameOrLabel,
                        const CgnsNode& parent) {
  const CgnsNode* const found = FindNode(nodes, nameOrLabel);
  if (found == nullptr) Fail("{} lacks {}", parent.Path, nameOrLabel);
  return *found;
}

CgnsFile::CgnsFile(const std::string& path)
    : lock_(cgnsMutex), root_{"", "", "", path, CheckCgnsLength(path)} {
  // HDF5 prints its errors unless each thread tells it not to.
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  CheckCgns(cgio_open_file(path.c_str(), CGIO_MODE_READ, CGIO_FILE_NONE, &number_), "its header");
  cgio_get_root_id(number_, &rootId_);
}

CgnsFile::~CgnsFile() { cgio_close_file(number_); }

void CgnsFile::FollowLink(double id, CgnsNode& node) const {
  int fileLength = 0;
  int nameLength = 0;
  CheckCgns(cgio_link_size(number_, id, &fileLength, &nameLength), node.Path);
  if (fileLength <= 0) return;
  std::string file(AsSize(fileLength) + CGIO_MAX_FILE_LENGTH, '\0');
  std::string name(AsSize(std::max(nameLength, 0)) + CGIO_MAX_LINK_LENGTH, '\0');
  CheckCgns(cgio_get_link(number_, id, file.data(), name.data()), node.Path);
  file = TrimName(file);
  node.File = std::filesystem::path(node.File).parent_path() / file;
  node.MostBytes = InContext(fmt::format("{} is a link into {}", node.Path, node.File),
                             [&] { return CheckCgnsLength(node.File); });
}

std::vector<CgnsNode> CgnsFile::GetChildren(const CgnsNode& parent) const {
  const Handle own(*this, parent);
  int count = 0;
  CheckCgns(cgio_number_children(number_, own.Get(), &count), parent.Path);
  if (count < 0 || count > MostBlocks)
    Fail("{} has more than the limit of {} nodes", parent.Path, MostBlocks);
  std::vector<double> ids(AsSize(count));
  if (count > 0) CheckCgns(cgio_children_ids(number_, own.Get(), 1, count, &count, ids.data()), parent.Path);
  if (count != std::ssize(ids)) Fail("it is damaged: {} has lost some of its nodes", parent.Path);
  std::vector<CgnsNode> children;
  for (const double id : ids) {
    const Handle handle(*this, id);
    char text[CGIO_MAX_NAME_LENGTH + 1] = {};
    CheckCgns(cgio_get_name(number_, id, text), parent.Path);
    CgnsNode& child = children.emplace_back(
        CgnsNode{text, "", fmt::format("{}/{}", parent.Path, text), parent.File, parent.MostBytes});
    int linkLength = 0;
    CheckCgns(cgio_is_link(number_, id, &linkLength), child.Path);
    if (linkLength > 0) FollowLink(id, child);
    CheckCgns(cgio_get_label(number_, id, text), child.Path);
    child.Label = text;
  }
  return children;
}

std::vector<Id> CgnsFile::GetSizes(const CgnsNode& node) const {
  int rank = 0;
  cgsize_t sizes[H5S_MAX_RANK] = {};
  CheckCgns(cgio_get_dimensions(number_, Handle(*this, node).Get(), &rank, sizes), node.Path);
  return {sizes, sizes + rank};
}

Id CgnsFile::CountValues(const CgnsNode& node) const {
  const std::vector<Id> sizes = GetSizes(node);
  Id count = sizes.empty() ? 0 : 1;
  for (const Id size : sizes) {
    if (size < 0 || (count > 0 && size > node.MostBytes / count))
      Fail("it is damaged: {} is larger than the file", node.Path);
    count *= size;
  }
  return count;
}

UnknownArrayHandle CgnsFile::ReadFirst(const CgnsNode& node, Id count) const {
  using enum ScalarType;
  constexpr std::pair<std::string_view, ScalarType> types[] = {
      {"MT", Int32},  {"C1", Int8},   {"B1", UInt8},   {"I4", Int32},  {"I8", Int64},
      {"U4", UInt32}, {"U8", UInt64}, {"R4", Float32}, {"R8", Float64}};
  const Handle handle(*this, node);
  char code[CGIO_MAX_NAME_LENGTH + 1] = {};
  CheckCgns(cgio_get_data_type(number_, handle.Get(), code), node.Path);
  const auto* type =
      std::ranges::find_if(types, [&](const auto& entry) { return SameWord(entry.first, code); });
  if (type == std::end(types))
    Fail("{} has the type {}, but only integers and real numbers can be read", node.Path, Quoted(code));
  const NewArray values(type->second, count);
  if (count > 0) {
    CheckCgns(count == 1 && CountValues(node) > 1
                  ? cgio_read_block_data_type(number_, handle.Get(), 1, 1, code, values.Bytes)
                  : cgio_read_all_data_type(number_, handle.Get(), code, values.Bytes),
              node.Path);
  }
  return values.Array;
}

UnknownArrayHandle CgnsFile::Read(const CgnsNode& node) const { return ReadFirst(node, CountValues(node)); }

cont::ArrayHandle<Int32> CgnsFile::ReadIntegerArray(const CgnsNode& node, Id least) const {
  const UnknownArrayHandle stored = Read(node);
  const Id count = stored.GetNumberOfValues();
  if (count < least) Fail("{} has {} numbers, but needs {}", node.Path, count, least);
  if (stored.IsBaseComponentType<Int32>()) return stored.GetComponents<Int32>();
  const NewArray numbers(ScalarType::Int32, count);
  InContext(node.Path, [&] {
    CopyNumbers(GetBytes(stored).data(), {stored.GetComponentType()}, numbers.Bytes, ScalarType::Int32,
                count);
  });
  return numbers.Array.GetComponents<Int32>();
}

std::vector<Int32> CgnsFile::ReadIntegers(const CgnsNode& node, Id least) const {
  const cont::ArrayHandle<Int32> numbers = ReadIntegerArray(node, least);
  return {numbers.ReadSpan().begin(), numbers.ReadSpan().end()};
}

Id CgnsFile::ReadFirstInteger(const CgnsNode& node) const {
  if (CountValues(node) == 0) Fail("{} is empty", node.Path);
  return AsWholeNumbers<Int64>(ReadFirst(node, 1)).ReadSpan()[0];
}

std::vector<std::string> CgnsFile::ReadTexts(const CgnsNode& node) const {
  const UnknownArrayHandle letters = Read(node);
  const std::string_view bytes = GetBytes(letters);
  const std::size_t width = bytes.empty() ? 1 : AsSize(GetSizes(node)[0]);
  std::vector<std::string> texts;
  for (std::size_t start = 0; start < bytes.size(); start += width)
    texts.push_back(TrimName(bytes.substr(start, width)));
  return texts;
}

std::string CgnsFile::ReadText(const std::vector<CgnsNode>& nodes, std::string_view nameOrLabel,
                               const char* otherwise) const {
  const CgnsNode* const node = FindNode(nodes, nameOrLabel);
  return node != nullptr ? TrimName(GetBytes(Read(*node))) : otherwise;
}

}  // namespace vizlet::converters::detail
