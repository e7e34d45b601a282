// Smooths a field of any number of components. A point's neighbours lie along its edges, a cell's behind its
// faces. Try `-f smoothing field=pressure weight=0.8`, and repeat it with `field=smoothed` to smooth more.
#include <vizlet/vizlet.h>
using namespace vizlet;

struct Smoothing : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, NeighborsIn, FieldOut);
  using ExecutionSignature = void(_1, ValuesAt<_1, _2>, _3);

  Float64 Weight;

  VIZLET_EXEC void operator()(const auto& own, const auto& around, auto& smoothed) const {
    const IdComponent count = around.GetNumberOfComponents();
    smoothed = own;
    if (count > 0) smoothed = Lerp(own, ReduceSum(around) / count, Weight);
  }
};

VIZLET_PLUGIN(plugin) {
  plugin.AddWorklet<Smoothing, AnyVec, void, AnyVec>(
      {.Name = "smoothing",
       .Summary = "Adds \"smoothed\": a field that is moved towards the mean of its neighbours.",
       .ArgumentNames = {"field", "neighbours", "smoothed"},
       .Parameters = {plugin::NumberParameter("weight", 0.5, "How far: 1 is all the way.", {0, 1})},
       .Make = [](const plugin::Arguments& given) {
         return Smoothing{{}, given.GetNumber("weight")};
       }});
}
