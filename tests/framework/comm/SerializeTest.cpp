#include <map>
#include <set>
#include <unordered_map>

#include <gmock/gmock.h>

#include <vizlet/comm/SerializeData.h>
#include <vizlet/cont/Append.h>

#include "support/Cubes.h"

namespace vizlet::comm {
namespace {

template <typename T>
T RoundTrip(const T& value) {
  return Deserialize<T>(Serialize(value));
}

enum class Colour : UInt8 { Red, Green };

struct Family {
  std::string Name;
  std::optional<Colour> Eyes;
  std::vector<Family> Children;

  void VisitMembers(auto& visit) { visit(Name, Eyes, Children); }
  bool operator==(const Family&) const = default;
};

struct Foreign {
  std::map<std::string, std::vector<Vec3f>> Paths;
  bool operator==(const Foreign&) const = default;
};
void VisitMembers(auto& visit, Foreign& foreign) { visit(foreign.Paths); }

static_assert(!Serializable<int*>);
static_assert(!Serializable<std::shared_ptr<int>>);
static_assert(Trivial<Bounds>);
static_assert(!Trivial<std::string_view>);

TEST(Serialize, KeepsStandardAndUsersTypes) {
  const std::tuple values{Family{"a", Colour::Green, {{"b", {}, {}}, {std::string("c\0d", 3), {}, {}}}},
                          Foreign{{{"p", {{1, 2, 3}}}, {"q", {}}}},
                          std::vector<bool>{true, false, true},
                          std::set<int>{5, 2},
                          std::unordered_map<int, std::string>{{1, "one"}},
                          std::array<std::string, 2>{"x", ""},
                          std::variant<int, std::string>("text"),
                          std::pair(Range(1, 2), Bounds(0, 1, 2, 3, 4, 5))};
  EXPECT_TRUE(RoundTrip(values) == values);
  EXPECT_EQ(Deserialize<std::string>(Serialize("literal")), "literal");
  EXPECT_EQ(Deserialize<cont::ArrayHandle<Id>>(Serialize(cont::ArrayHandleIndex(9))).ReadSpan()[8], 8);
}

TEST(Serialize, WritesIntoTheCallersBufferAndReadsArraysThere) {
  const auto array = cont::make_ArrayHandle<double>({1, 2, 3});
  const auto memory = std::make_shared<std::vector<std::byte>>(GetSerializedSize(array));
  EXPECT_THROW(SerializeInto(std::span(*memory).first(memory->size() - 1), array), cont::ErrorBadValue);
  ASSERT_EQ(SerializeInto(*memory, array), memory->size());
  const auto read = Deserialize<cont::ArrayHandle<double>>(Message(*memory, memory));
  EXPECT_EQ(static_cast<const void*>(read.GetReadPointer() + 3), memory->data() + memory->size());
  read.WritePortal().Set(0, 7);
  EXPECT_EQ(Deserialize<view<double>>(Message(*memory))[0], 1);
}

cont::DataTree MakeSampleTree(const std::string& kind) {
  cont::DataSet mesh =
      test::WithField(test::MakeCube(kind, {3, 2, 2}), "x", [](auto point) { return point[0]; });
  cont::Field bits = cont::make_FieldCell(
      "bits", cont::ArrayHandleConstant<Vec<bool, 2>>({true, false}, mesh.GetNumberOfCells()));
  bits.SetComponentNames({"u", "v"});
  bits.SetRole(cont::FieldRole::Vectors);
  mesh.AddField(bits);
  mesh.SetPieces({{mesh.GetNumberOfPoints(), mesh.GetNumberOfCells()}});
  cont::DataTree tree;
  tree.Blocks = {{mesh, kind}, {}, {cont::DataSet(), "table"}};
  tree.Fields = {{"words", cont::Field::Association::WholeDataSet,
                  cont::UnknownArrayHandle(std::vector<std::string>{"a", "bc"})}};
  return tree;
}

TEST(Serialize, KeepsEveryKindOfDataSet) {
  for (const std::string& kind : test::CubeKinds) {
    SCOPED_TRACE(kind);
    const cont::DataTree tree = MakeSampleTree(kind);
    const cont::DataTree read = RoundTrip(tree);
    ASSERT_EQ(read.Blocks.size(), 3);
    ASSERT_EQ(read.GetLeaves().size(), 2);
    EXPECT_EQ(read.Blocks[0].Name, kind);
    EXPECT_TRUE(read.GetLeaves()[1].IsTable());
    EXPECT_EQ(read.Fields.at(0).GetData().GetStrings()[1], "bc");
    const cont::DataSet a = tree.GetLeaves()[0];
    const cont::DataSet b = read.GetLeaves()[0];
    EXPECT_EQ(a.GetPieces(), b.GetPieces());
    EXPECT_EQ(a.GetCellSet().GetKind(), b.GetCellSet().GetKind());
    EXPECT_EQ(a.GetCoordinateSystem().GetKind(), b.GetCoordinateSystem().GetKind());
    const auto arrays = [](const cont::DataSet& data) {
      const cont::UnknownCellSet& cells = data.GetCellSet();
      return std::vector<cont::UnknownArrayHandle>{cells.GetShapes(),
                                                   cells.GetConnectivity().Widen(),
                                                   cells.GetPolyhedronFaces().Connectivity.Widen(),
                                                   data.GetCoordinateSystem().GetData().Freeze(),
                                                   data.GetField("x").GetData(),
                                                   data.GetCellField("bits").GetData()};
    };
    EXPECT_TRUE(std::ranges::equal(arrays(a), arrays(b), cont::HaveSameValues));
    EXPECT_THAT(b.GetField("bits").GetComponentNames(), testing::ElementsAre("u", "v"));
    EXPECT_TRUE(b.GetField("bits").HasRole(cont::FieldRole::Vectors));
  }
}

TEST(Serialize, RefusesEveryCutAndEveryChangedByte) {
  const Message whole = Serialize(Family{"a", Colour::Red, {{"b", {}, {}}}}, std::vector<double>(9));
  using Sent = std::tuple<Family, view<double>>;
  EXPECT_EQ(std::get<1>(Deserialize<Sent>(whole)).size(), 9);
  EXPECT_THROW(Deserialize<Family>(whole), ErrorBadMessage);
  for (std::size_t at = 0; at < whole.GetBytes().size(); ++at) {
    EXPECT_THROW(Deserialize<Sent>(Message(whole.GetBytes().first(at))), ErrorBadMessage) << at;
    std::vector bytes(whole.GetBytes().begin(), whole.GetBytes().end());
    bytes[at] ^= std::byte(1 << at % 8);
    EXPECT_THROW(Deserialize<Sent>(Message(bytes)), ErrorBadMessage) << at;
  }
}

TEST(Serialize, StaysInsideAMessageThatWasWrittenWrongly) {
  for (const char* kind : {"uniform", "rectilinear", "polyhedra"}) {
    const Message whole = Serialize(MakeSampleTree(kind));
    std::size_t refused = 0;
    for (std::size_t at = detail::HeaderSize; at < whole.GetBytes().size(); ++at) {
      std::vector bytes(whole.GetBytes().begin(), whole.GetBytes().end());
      bytes[at] ^= std::byte(at % 2 == 0 ? 0x7f : 0x81);
      detail::Seal(bytes);
      try {
        Deserialize<cont::DataTree>(Message(bytes));
      } catch (const ErrorBadMessage&) {
        ++refused;
      }
    }
    EXPECT_GT(refused, 200) << kind;
  }
  Family deep;
  for (int depth = 0; depth < 300; ++depth) deep = {"", {}, {deep}};
  EXPECT_THROW(RoundTrip(deep), ErrorBadMessage);
}

}  // namespace
}  // namespace vizlet::comm
