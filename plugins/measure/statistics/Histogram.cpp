#include "Measure.h"
#include "Table.h"
#include "statistics/Summary.h"

namespace vizlet::measure {
namespace {

/// Each batch has its own counts, with one more for the values that no bin takes.
struct CountBatch : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn batch, ExecObject series, WholeArrayIn edges, WholeArrayInOut counts);

  Id BatchSize;

  VIZLET_EXEC void operator()(Id batch, const SeriesValues& series, const auto& edges,
                              const auto& counts) const {
    const Id bins = edges.GetNumberOfValues() - 1;
    const Range range(edges.Get(0), edges.Get(bins));
    const Float64 scale = static_cast<Float64>(bins) / range.Length();
    series.ForEach(batch, BatchSize, [&](Id, Float64 value) {
      Id bin = bins;
      if (range.Contains(value)) {
        // The edges decide, as they are reported; the product is only a guess.
        const Float64 guess = (value - range.Min) * scale;
        bin = guess < static_cast<Float64>(bins) ? static_cast<Id>(guess) : bins - 1;
        while (value < edges.Get(bin)) --bin;
        while (bin + 1 < bins && value >= edges.Get(bin + 1)) ++bin;
      }
      ++counts.At(batch * (bins + 1) + bin);
    });
  }
};

void Count(const Series& series, const std::vector<Float64>& edges, std::vector<Id>& totals) {
  constexpr Id mostCounts = 1 << 22;
  const Id batchSize =
      Max(Id{16384}, series.Counted.GetNumberOfValues() / (mostCounts / std::ssize(edges)) + 1);
  const auto counts = cont::AllocateArrayHandle<Id>(series.CountBatches(batchSize) * std::ssize(edges), 0);
  cont::Invoker{}(CountBatch{{}, batchSize}, cont::ArrayHandleIndex(series.CountBatches(batchSize)), series,
                  cont::make_ArrayHandle(edges, CopyFlag::Off), counts);
  for (std::size_t i = 0; const Id count : counts.ReadSpan()) totals[i++ % totals.size()] += count;
}

IdComponent FindComponent(const cont::Field& field, const cont::DataSet& block, const std::string& text) {
  const IdComponent count = field.GetNumberOfComponents();
  if (text.empty() && count == 1) return 0;
  if (text.empty() || text == "magnitude") return MagnitudeComponent;
  const std::vector<std::string> names = cont::NameComponents(field, block);
  auto named = std::ranges::find(names, text);
  if (named == names.end()) named = std::ranges::find(names, Lowered(text), Lowered);
  if (named != names.end()) return static_cast<IdComponent>(named - names.begin());
  const cont::ComponentLayout layout = cont::ReadComponents(field);
  const auto basis = cont::FindComponentBasis(layout, block);
  for (IdComponent index = 0; index < count; ++index) {
    if (text == std::to_string(index)) return index;
    for (std::size_t entry = 0; entry < 9 && !basis.empty(); ++entry) {
      const std::string axes = layout.Kind == cont::FieldKind::Vector
                                   ? std::string{"xyz"[entry % 3]}
                                   : std::string{"xyz"[entry / 3], "xyz"[entry % 3]};
      if (Lowered(text) == axes &&
          basis[static_cast<std::size_t>(index)][static_cast<IdComponent>(entry)] == 1)
        return index;
    }
  }
  throw cont::ErrorUsage("component=" + text + ": \"" + field.GetName() + "\" has the components 0 to " +
                         std::to_string(count - 1) + ", and a magnitude");
}

Range FindRange(const std::vector<Series>& all, const plugin::Arguments& arguments) {
  if (arguments.IsGiven("range")) {
    const std::vector<Float64> ends = arguments.GetList("range");
    if (ends.size() == 2 && ends[0] < ends[1]) return {ends[0], ends[1]};
    throw cont::ErrorUsage("range=" + arguments.GetText("range") + ": give two numbers, the lower first");
  }
  Range range;
  for (const Series& series : all) {
    const Summary summary = Summarize(series);
    range.Include(Range(summary.Least.Value, summary.Greatest.Value));
  }
  range = comm::AllReduce(range, std::plus{});
  // A step whose values are all the same, as at the start of a simulation, does not settle the bins.
  const Range offered = range.Length() > 0 ? range : Range(Nan64(), Nan64());
  const Range held(arguments.HoldThroughTime("low", offered.Min),
                   arguments.HoldThroughTime("high", offered.Max));
  if (!IsNan(held.Min)) return held;
  if (!range.IsNonEmpty()) return {0, 1};
  const Float64 margin = range.Length() > 0 ? 0 : Max(0.5, 1e-9 * Abs(range.Min));
  return {range.Min - margin, range.Max + margin};
}

/// Values on boundary faces count only if there are no others. A collective.
void ChooseBoundaryOrRest(std::vector<Series>& all, const plugin::Arguments& arguments) {
  const auto want = [&](Counts wanted) {
    Id count = 0;
    for (Series& series : all) {
      series.Wanted = wanted;
      count += Summarize(series).Count;
    }
    return comm::AllReduce(count, std::plus()) > 0;
  };
  const bool isOnBoundary = want(Counts::OnBoundary);
  if (!want(Counts::Fully)) {
    want(Counts::OnBoundary);
  } else if (isOnBoundary) {
    arguments.Note(BoundaryNote);
  }
}

cont::DataTree Histogram(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const std::string& name = arguments.GetText("field");
  std::vector<Series> all;
  const std::vector<cont::DataSet> blocks = input.GetLeaves();
  const std::vector<Counted> counted = comm::FindCounted(blocks, name);
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const cont::DataSet& block = blocks[index];
    const cont::Field* field = plugin::FindFittingField({}, name, block);
    if (field == nullptr) field = plugin::FindFittingField(AnyFieldOrColumn(false), name, block);
    if (field != nullptr && field->GetNumberOfValues() > 0)
      all.push_back({{},
                     *field,
                     FindComponent(*field, block, arguments.GetText("component")),
                     counted[index].Get(*field)});
  }
  if (comm::AllReduce(std::ranges::any_of(counted, &Counted::HasBoundary), std::logical_or()))
    ChooseBoundaryOrRest(all, arguments);
  const Range range = FindRange(all, arguments);
  const auto bins = static_cast<std::size_t>(arguments.GetInteger("bins"));
  std::vector<Float64> edges(bins + 1);
  for (std::size_t i = 0; i <= bins; ++i)
    edges[i] = std::lerp(range.Min, range.Max, static_cast<Float64>(i) / static_cast<Float64>(bins));

  std::vector<Id> own(bins + 1);
  for (const Series& series : all) Count(series, edges, own);
  std::vector<Id> counts(bins + 1);
  for (const std::vector<Id>& ofRank : comm::Gather(own))
    std::ranges::transform(counts, ofRank, counts.begin(), std::plus{});
  cont::DataSet table;
  if (comm::GetRank() != 0) return table;
  if (counts.back() > 0)
    arguments.Note(std::to_string(counts.back()) +
                   " of the values are outside the range or NaN, and in no bin");
  counts.pop_back();
  AddColumn(table, "low", std::vector(edges.begin(), edges.end() - 1));
  AddColumn(table, "high", std::vector(edges.begin() + 1, edges.end()));
  AddColumn(table, "count", counts);
  return table;
}

}  // namespace

plugin::Filter HistogramFilter() {
  return {
      .Name = "histogram",
      .Summary = "A table of how many of a field's values lie in each of some equal bins.",
      .Parameters = {plugin::FieldParameter("field", AnyFieldOrColumn(false), "A field or column."),
                     plugin::TextParameter("component", "",
                                           "A component's number or name. Without it, a vector's magnitude."),
                     plugin::IntegerParameter("bins", 20, "How many bins.", {1, 1000000}),
                     plugin::ListParameter("range", {},
                                           "The low and high end. Without them, those of the values.")},
      .RunOnTree = Histogram,
      .GhostLayers = 0,
      .Keywords = {"distribution"}};
}

}  // namespace vizlet::measure
