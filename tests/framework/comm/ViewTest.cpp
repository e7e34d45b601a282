#include <list>
#include <numeric>

#include <gmock/gmock.h>

#include <vizlet/comm/ViewArgument.h>
#include <vizlet/worklet/Invoker.h>

namespace vizlet::comm {
namespace {

using testing::ElementsAre;

template <typename T>
std::vector<T> Walk(const view<T>& values) {
  std::vector<T> walked;
  for (const T& value : values) walked.push_back(value);  // NOLINT(performance-inefficient-vector-operation)
  return walked;
}

TEST(View, ComesFromAContainerAnIteratorPairOrAGenerator) {
  const std::list<int> values{3, 1, 4};
  const auto generate = [&](view_emitter<int> out) {
    for (const int value : values) out(value);
  };
  for (const Message& message :
       {Serialize(make_view(values)), Serialize(make_view(values.begin(), values.end())),
        Serialize(make_view(3, generate)), Serialize(make_view<int>(3, generate)), Serialize(values)}) {
    EXPECT_THAT(Walk(Deserialize<view<int>>(message)), ElementsAre(3, 1, 4));
  }
}

TEST(View, OfTrivialValuesIsGeneratedOnceAndReadInPlace) {
  int runs = 0;
  const Message message = Serialize('x', make_view<double>(4, [&](VIZLET_VIEW_EMITTER(double) out) {
                                      ++runs;
                                      for (int i = 0; i < 4; ++i) out(i * i);
                                    }));
  EXPECT_EQ(runs, 1);
  const auto [letter, squares] = Deserialize<std::tuple<char, view<double>>>(message);
  EXPECT_EQ(squares[3], 9);
  EXPECT_EQ(static_cast<const void*>(squares.end()), message.GetBytes().data() + message.GetBytes().size());
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(squares.data()) % alignof(double), 0);
}

TEST(View, CompilesAGenericGeneratorForEachPass) {
  std::vector<std::string> passes;
  const auto generic = [&]<typename Mode>(view_emitter<std::string, Mode> out) {
    passes.emplace_back(std::same_as<Mode, view_emitter_ubound>      ? "bound"
                        : std::same_as<Mode, view_emitter_serialize> ? "write"
                                                                     : "unknown");
    out("one");
    out(std::string_view("three"));
  };
  EXPECT_THAT(Walk(Deserialize<view<std::string>>(Serialize(make_view<std::string>(2, generic)))),
              ElementsAre("one", "three"));
  EXPECT_THAT(passes, ElementsAre("bound", "write"));

  const auto flagged = make_view(2, [&](view_emitter<std::string> out) { generic(out); });
  EXPECT_THAT(Walk(Deserialize<view<std::string>>(Serialize(flagged))), ElementsAre("one", "three"));
  EXPECT_THAT(passes, ElementsAre("bound", "write", "unknown", "unknown"));
}

TEST(View, Nests) {
  const auto triangle = make_view<view<int>>(3, [](auto rows) {
    for (int row = 0; row < 3; ++row) {
      rows(make_view<int>(row, [row](auto out) {
        for (int i = 0; i < row; ++i) out(10 * row + i);
      }));
    }
  });
  const std::vector<std::vector<int>> expected{{}, {10}, {20, 21}};
  EXPECT_EQ(Deserialize<std::vector<std::vector<int>>>(Serialize(triangle)), expected);
  EXPECT_EQ(Walk(Deserialize<view<view<int>>>(Serialize(expected)))[2][1], 21);
}

TEST(View, RefusesAGeneratorThatBreaksItsLength) {
  for (const int given : {0, 2, 4, 100000}) {
    const auto repeat = [given]<typename T, typename Mode>(view_emitter<T, Mode> out) {
      for (int i = 0; i < given; ++i) out(T{});
    };
    EXPECT_THROW(Serialize(make_view<int>(3, repeat)), cont::ErrorBadValue) << given;
    EXPECT_THROW(Serialize(make_view<std::string>(3, repeat)), cont::ErrorBadValue) << given;
  }
  const auto hidesTheError = [](view_emitter<int> out) {
    out(1);
    EXPECT_THROW(out(2), cont::ErrorBadValue);
  };
  EXPECT_THROW(Serialize(make_view(1, hidesTheError)), cont::ErrorBadValue);
  for (const Id length : {Id{-1}, Id{1} << 62})
    EXPECT_THROW(make_view<int>(length, [](auto) {}), cont::ErrorBadValue);
}

TEST(View, RefusesAGeneratorThatOutgrowsItsBoundButNotOneThatShrinks) {
  const auto changing = [](std::size_t size, std::size_t later) {
    return make_view<std::string>(
        1, [=](auto out) mutable { out(std::string(std::exchange(size, later), 'x')); });
  };
  EXPECT_THROW(Serialize(changing(5, 6)), cont::ErrorBadValue);
  EXPECT_THAT(Walk(Deserialize<view<std::string>>(Serialize(changing(5, 2)))), ElementsAre("xx"));
}

struct LookUpInView : worklet::WorkletMapView {
  using ControlSignature = void(ViewIn, ViewIn, WholeViewIn, FieldOut);
  using ExecutionSignature = _4(_1, _2, _3);
  VIZLET_EXEC float operator()(int index, float factor, const auto& table) const {
    return factor * table.Get(index);
  }
};

TEST(View, IsAWorkletsArgument) {
  const view<int> indices = Deserialize<view<int>>(Serialize(std::vector{2, 0}));
  const std::vector<float> factors{10, 100};
  const auto table = make_view(3, [](view_emitter<float> out) {
    for (const float value : {1.F, 2.F, 3.F}) out(value);
  });
  cont::ArrayHandle<float> result;
  cont::Invoker{}(LookUpInView{}, indices, make_view(factors), table, result);
  EXPECT_THAT(std::vector(result.ReadSpan().begin(), result.ReadSpan().end()), ElementsAre(30, 100));
  EXPECT_THROW(cont::Invoker{}(LookUpInView{}, indices, table, table, result), cont::ErrorBadValue);
}

}  // namespace
}  // namespace vizlet::comm
