#include <random>

#include <vizlet/worklet/WorkletSumOntoPoints.h>

#include "support/OnEachDevice.h"

namespace vizlet::test::sums {

/// Its result depends on the order in which the cells come.
struct HashCells : worklet::WorkletSumOntoPoints {
  using ControlSignature = void(PointSharesIn, WholeCellSetIn<>, WholeArrayOut);
  using Sum = UInt64;

  VIZLET_EXEC void Add(Id cell, const auto& sums, const auto& cells, const auto&) const {
    for (IdComponent i = 0; i < 2; ++i) {
      Sum& sum = sums[cells.GetIndices(cell)[i]];
      sum = 31 * sum + static_cast<UInt64>(cell) + 1;
    }
  }
  VIZLET_EXEC void Finish(Id point, Sum sum, const auto&, const auto& hashes) const {
    hashes.Set(point, sum);
  }
};

struct HashBatches : HashCells {
  static constexpr bool HasAddBatch = true;

  VIZLET_EXEC void AddBatch(const Id* batch, IdComponent count, const auto& sums, const auto& cells,
                            const auto& hashes) const {
    for (IdComponent i = 0; i < count; ++i) Add(batch[i], sums, cells, hashes);
  }
};

struct HashLinks : worklet::WorkletVisitPointsWithCells {
  using ControlSignature = void(CellSetIn, FieldOutPoint);
  using ExecutionSignature = _2(CellIndices);

  VIZLET_EXEC UInt64 operator()(const auto& cells) const {
    UInt64 sum = 0;
    for (IdComponent i = 0; i < cells.GetNumberOfComponents(); ++i)
      sum = 31 * sum + static_cast<UInt64>(cells[i]) + 1;
    return sum;
  }
};

VIZLET_DEVICE_SUITE(SumOntoPoints);

TEST_P(SumOntoPoints, EachPointMeetsItsCellsInOrderAtAnyThreadCountAndSoDoItsLinks) {
  constexpr Id points = 9001;
  enum Order { Rising, InTwoRuns, Shuffled };
  std::mt19937 random(5);
  // The last has more cells than one step takes.
  for (const auto& [threads, count, order] : {std::tuple(2, 0, Rising),
                                              {2, 3000, Rising},
                                              {3, 14000, InTwoRuns},
                                              {9, 3000, Shuffled},
                                              {1, 140000, Shuffled}}) {
    std::vector<Id> ids;
    std::vector<UInt64> wanted(points);
    for (Id i = 0; i < Id{2} * count; ++i) {
      ids.push_back(order == Shuffled ? static_cast<Id>(random() % points)
                                      : i / 7 + i % 2 * (order == Rising ? 1 : points / 2));
      UInt64& sum = wanted[static_cast<std::size_t>(ids.back())];
      sum = 31 * sum + static_cast<UInt64>(i / 2) + 1;
    }
    cont::CellSetSingleType<> lines;
    lines.Fill(points, CELL_SHAPE_LINE, 2, cont::make_ArrayHandle(ids, CopyFlag::On));
    const cont::DataSet mesh(lines, {"points", Id3(points, 1, 1)});
    const auto hashes = cont::AllocateArrayHandle<UInt64>(points);
    const auto ofBatches = cont::AllocateArrayHandle<UInt64>(points);
    cont::ArrayHandle<UInt64> ofLinks;
    cont::SetThreadCount(threads);
    Invoke(HashCells{}, cont::PointShares(mesh), lines, hashes);
    Invoke(HashBatches{}, cont::PointShares(mesh), lines, ofBatches);
    Invoke(HashLinks{}, lines, ofLinks);
    cont::SetThreadCount(0);
    EXPECT_EQ(ValuesOf(hashes), wanted);
    EXPECT_EQ(ValuesOf(ofBatches), wanted);
    EXPECT_EQ(ValuesOf(ofLinks), wanted);
  }
}

}  // namespace vizlet::test::sums
