#include "gui/document/Views.h"

#include <algorithm>
#include <cmath>

#include "program/RenderCommand.h"

namespace vizlet::gui {
namespace {

constexpr const char* LinkOption = "camera-link";
constexpr const char* StackedOption = "stacked";
constexpr const char* SizeOption = "picture-size";

}  // namespace

void AddView(Session& session, const QSize& room) {
  if (session.GetGraph().Views.size() >= MostViews) return;
  session.GetDocument().Edit("Add a view", [&](Graph& graph) {
    if (graph.Views.size() == 1 && room.height() > room.width())
      graph.Views.front().Options[StackedOption] = true;
    graph.Views.push_back(pipeline::Figure(graph.Views[session.GetViewIndex()]));
  });
}

void RemoveView(Session& session) {
  if (session.GetGraph().Views.size() < 2) return;
  session.GetDocument().Edit("Close the view", [&](Graph& graph) {
    graph.Views.erase(graph.Views.begin() + static_cast<std::ptrdiff_t>(session.GetViewIndex()));
  });
}

Float64 GetCameraLink(const pipeline::Figure& view) {
  return pipeline::GetProperty(view.Options, LinkOption, 0.0);
}

bool IsCameraLinked(const Session& session) {
  return std::ranges::count(session.GetGraph().Views, GetCameraLink(session.GetView()), GetCameraLink) > 1;
}

void ToggleCameraLink(Session& session) {
  const std::vector<pipeline::Figure>& views = session.GetGraph().Views;
  if (views.size() < 2) return;
  const bool isLinked = IsCameraLinked(session);
  Float64 link = isLinked ? 0 : GetCameraLink(views[session.GetViewIndex() == 0 ? 1 : 0]);
  while (isLinked && std::ranges::count(views, link, GetCameraLink) > 0) link += 1;
  session.GetDocument().Edit(isLinked ? "Unlink the camera" : "Link the camera", [&](Graph& graph) {
    pipeline::Properties& options = graph.Views[session.GetViewIndex()].Options;
    options.erase(LinkOption);
    if (link != 0) options[LinkOption] = link;
  });
}

bool AreViewsStacked(const Graph& graph) {
  return pipeline::GetProperty(graph.Views.front().Options, StackedOption, false);
}

void ToggleStacking(Session& session) {
  const bool wereStacked = AreViewsStacked(session.GetGraph());
  session.GetDocument().Edit("Arrange the views", [&](Graph& graph) {
    // In each, since any of them may become the first.
    for (pipeline::Figure& view : graph.Views) {
      view.Options.erase(StackedOption);
      if (!wereStacked) view.Options[StackedOption] = true;
    }
  });
}

std::vector<QRect> LayOutViews(std::size_t count, bool areStacked, const QSize& size) {
  const auto views = static_cast<int>(count);
  const int along = views <= 3 ? views : static_cast<int>(std::ceil(std::sqrt(views)));
  const int lines = (views + along - 1) / along;
  const QSize all = areStacked ? size.transposed() : size;
  std::vector<QRect> places;
  places.reserve(count);
  for (int view = 0; view < views; ++view) {
    const int line = view / along;
    const int place = view % along;
    const int inLine = std::min(along, views - line * along);
    const QPoint from(all.width() * place / inLine, all.height() * line / lines);
    const QPoint to(all.width() * (place + 1) / inLine - 1, all.height() * (line + 1) / lines - 1);
    places.push_back(areStacked ? QRect(from.transposed(), to.transposed()) : QRect(from, to));
  }
  return places;
}

std::optional<QSize> GetSavedSize(const Graph& graph) {
  const auto sides = pipeline::GetProperty<std::vector<Float64>>(graph.Views.front().Options, SizeOption, {});
  const auto fits = [](Float64 side) { return side >= 16 && side <= cli::LargestSide; };
  if (sides.size() != 2 || !std::ranges::all_of(sides, fits)) return {};
  return QSize(qRound(sides[0]), qRound(sides[1]));
}

void SetSavedSize(Graph& graph, const QSize& size) {
  for (pipeline::Figure& view : graph.Views) view.Options.erase(SizeOption);
  graph.Views.front().Options[SizeOption] = std::vector{1.0 * size.width(), 1.0 * size.height()};
}

}  // namespace vizlet::gui
