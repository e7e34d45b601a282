#include "gui/render/Render.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <vizlet/pipeline/SavedGraph.h>

#include "gui/charts/ChartFile.h"
#include "gui/charts/Fetch.h"
#include "gui/document/Edits.h"
#include "gui/document/Views.h"
#include "gui/look/Text.h"
#include "gui/panels/Panels.h"
#include "gui/render/Application.h"
#include "gui/render/Movie.h"
#include "gui/render/Picture.h"
#include "gui/render/VirtualDisplay.h"
#include "gui/view/ColorFlags.h"
#include "gui/view/View.h"
#include "program/Console.h"
#include "program/Crash.h"
#include "program/NamedGraph.h"
#include "program/RenderCommand.h"

namespace vizlet::gui {
namespace {

constexpr QSize UsualSize(1200, 800);

void AwaitEvents(const std::function<bool()>& holds) {
  while (!holds()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

[[noreturn]] void Throw(const engine::Failure& failure, const std::string& when = {}) {
  if (failure.IsUsage) throw cont::ErrorUsage(when + failure.Message);
  throw cont::Error(when + failure.Message);
}

/// Waits for all the nodes at the time that is shown, and throws the first failure, after `when`.
void RunAllNodes(const Session& session, const std::string& when = {}) {
  AwaitEvents([&] { return session.IsShown(); });
  if (!session.GetState().Fatal.empty()) throw cont::Error(session.GetState().Fatal);
  for (const Node& node : session.GetGraph().Nodes) {
    const engine::NodeState& state = session.GetNodeState(node.Id);
    if (state.Now == engine::Status::Failed) Throw(state.Cause, when);
  }
}

/// The window's own view, which draws only when a picture is taken.
class Studio {
public:
  Studio(Session& session, const QSize& size) : session_(session), view_(session) {
    view_.setFixedSize(size);
    view_.show();
    AwaitEvents([&] { return view_.isValid(); });
    view_.setUpdatesEnabled(false);
  }

  View& GetView() { return view_; }

  /// A failure is told after `when`, and each note once.
  QImage TakePicture(const QSize& size, const std::string& when = {}) {
    RunAllNodes(session_, when);
    AwaitEvents([&] { return session_.IsSettled(); });
    if (session_.GetState().IsSurveyCutShort)
      throw cont::Error(
          "cannot find the colour range of all time steps, since the engine ended at one of them; give "
          "--range to read no other step");
    if (const QStringList missing = view_.ListFaults(); !missing.isEmpty())
      throw cont::ErrorUsage(when + missing.front().toStdString());
    for (const Node& node : session_.GetGraph().Nodes) {
      for (const std::string& note : ListNotes(session_, node)) Note(note);
    }
    Note(view_.GetAnnotations().Caption.toStdString());
    return view_.TakePicture(size);
  }

private:
  void Note(const std::string& note) {
    if (!note.empty() && told_.insert(note).second) cli::Tell("note", note);
  }

  Session& session_;
  View view_;
  std::set<std::string> told_;
};

std::optional<QColor> GetAskedBackground(const cli::Invocation& invocation) {
  if (!invocation.Has("--background")) return {};
  const std::string typed = invocation.Get("--background");
  if (const QColor color(ToQt(typed)); color.isValid() && color.alpha() == 255) return color;
  throw cont::ErrorUsage("--background " + typed +
                         ": write the name of an opaque colour, such as white, or '#RRGGBB'");
}

/// A chain that `-f` adds takes the place of its input, in each view that shows that.
Graph MakeFigureGraph(const cli::Invocation& invocation) {
  const std::string path = invocation.GetInput("IN");
  Graph graph = cli::MakeNamedGraph(invocation, path);
  if (pipeline::IsSavedGraph(path)) KeepColorsOfVersion(path, graph);
  if (const std::optional<QColor> background = GetAskedBackground(invocation)) {
    for (pipeline::Figure& view : graph.Views) {
      Scenery scenery = Scenery::Read(view.Options);
      scenery.IsWhite = false;
      scenery.Background = background->name().toStdString();
      scenery.WriteInto(view.Options);
    }
  }
  if (const std::optional<Float64> time = GetAskedTime(invocation)) graph.Time = time;
  if (invocation.Has("--input")) {
    Node& root = *graph.Find(graph.GetRoot(graph.Output).Id);
    root.Name = FileNameOf(root.File);
  }
  const std::size_t steps = invocation.GetSteps().size();
  if (steps == 0) return graph;
  const auto added = graph.Nodes.end() - static_cast<std::ptrdiff_t>(steps);
  const auto showsInput = [&](const pipeline::Figure& view) { return view.Get(added->Parent).IsVisible; };
  const bool isShown = std::ranges::any_of(graph.Views, showsInput);
  for (pipeline::Figure& view : graph.Views) {
    view.Edit(graph.Output).IsVisible = isShown ? showsInput(view) : &view == &graph.Views.front();
    for (auto node = added; node != graph.Nodes.end(); ++node) {
      if (node->Parent != 0) view.Edit(node->Parent).IsVisible = false;
    }
  }
  return graph;
}

/// The flags need the nodes' fields, so they come after a first run.
void ApplyColors(Session& session, const cli::Invocation& invocation) {
  const ColorFlags flags{invocation.Get("--color"), invocation.Get("--map"), invocation.Get("--range"),
                         invocation.Get("--bands")};
  // A view in plain colours stays so beside others.
  const auto isColored = [](const Layer& layer) {
    return !layer.ColorBy.IsPlain() || !layer.Missing.empty();
  };
  std::vector<std::size_t> drawn;
  std::vector<std::size_t> colored;
  for (std::size_t view = 0; view < session.GetGraph().Views.size(); ++view) {
    const std::vector<Layer> layers = PlanLayers(session, view);
    if (!layers.empty()) drawn.push_back(view);
    if (std::ranges::any_of(layers, isColored)) colored.push_back(view);
  }
  session.GetDocument().Edit("Colour", [&](Graph& graph) {
    for (const std::size_t view : colored.empty() ? drawn : colored)
      ApplyColorFlags(session, flags, view, graph);
  });
}

Vec3f_64 ReadSide(const std::string& side) {
  if (side == "corner") return CornerSide;
  Vec3f_64 toCamera(0);
  toCamera[side[1] - 'x'] = side[0] == '+' ? 1 : -1;
  return toCamera;
}

/// Whether no view has more to show than a table.
bool ShowsNoMesh(const Session& session) {
  for (std::size_t view = 0; view < session.GetGraph().Views.size(); ++view) {
    const auto isMesh = [&](NodeId node) { return !session.FindData(node)->IsTable; };
    if (std::ranges::any_of(session.ListDrawn(view), isMesh)) return false;
  }
  return true;
}

void RenderChart(Session& session, const QSize& size, const cli::Invocation& invocation) {
  const std::string output = invocation.Get("--output");
  const std::vector<pipeline::Figure> charts = ListCharts(session, session.GetGraph().Output);
  if (charts.empty()) {
    throw cont::ErrorUsage(
        "cannot write " + output + ": there is no chart" +
        (ShowsNoMesh(session)
             ? " and no mesh to draw; `vizlet run` prints a table"
             : "; end with a filter such as sample-line or histogram, or save the view as .png"));
  }
  for (const std::string flag : {"--color", "--map", "--range", "--bands", "--view"}) {
    if (invocation.Has(flag)) throw cont::ErrorUsage(flag + " is not for a chart");
  }
  const auto chart = static_cast<std::size_t>(invocation.GetInteger("--chart", 1, 1, std::ssize(charts)) - 1);
  std::optional<engine::Reply<Plot>> plot;
  FetchPlot(session, charts[chart], [&](const engine::Reply<Plot>& reply) { plot = reply; });
  AwaitEvents([&] { return plot.has_value(); });
  if (plot->Failed) Throw(*plot->Failed);
  for (const Node& node : session.GetGraph().Nodes) cli::TellAll("note", ListNotes(session, node));
  SavePlot(plot->Value, output, size, GetAskedBackground(invocation).value_or(Qt::white));
}

void RenderMovie(Session& session, Studio& studio, const QSize& size, const cli::Invocation& invocation) {
  const std::size_t steps = session.GetState().Times.size();
  if (steps == 0) throw cont::ErrorUsage("a movie needs time steps, but the input has none; write a .png");
  Movie movie(invocation.Get("--output"), size,
              static_cast<int>(invocation.GetInteger("--fps", cli::UsualFrameRate, 1, cli::MostFrameRate)));
  if (movie.GetSize() != size && invocation.Has("--size"))
    cli::Tell("note", fmt::format("the movie is {}x{}, since players need even sides",
                                  movie.GetSize().width(), movie.GetSize().height()));
  SetTimeStep(session, 0);
  RunAllNodes(session, "at time step 0: ");
  AwaitEvents([&] { return session.IsSettled(); });
  studio.GetView().MakeRoomForAllSteps();
  for (std::size_t step = 0; step < steps; ++step) {
    cli::ShowProgress(fmt::format("frame {} of {}", step + 1, steps));
    SetTimeStep(session, step);
    movie.Add(studio.TakePicture(movie.GetSize(), fmt::format("at time step {}: ", step)));
  }
  movie.Finish();
  cli::ShowProgress({});
}

}  // namespace

std::optional<Float64> GetAskedTime(const cli::Invocation& invocation) {
  if (!invocation.Has("--time")) return {};
  return ToQt(invocation.Get("--time")).toDouble();
}

void Render(const cli::Invocation& invocation) {
  const std::string output = invocation.Get("--output");
  const bool isMovie = cli::FindFigureKind(output) == cli::FigureKind::Movie;
  if (isMovie) FindMovieEncoder();
  const Graph graph = MakeFigureGraph(invocation);
  const QSize shown = GetSavedSize(graph).value_or(UsualSize);
  const auto [width, height] =
      cli::GetFigureSize(invocation).value_or(std::pair(shown.width(), shown.height()));

  cli::SetCrashContext("rendering " + cli::Printable(output));
  const VirtualDisplay display;
  for (const char* scale : {"QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"}) unsetenv(scale);
  const auto application = StartApplication(RefuseVirtualDisplay);
  Session session({invocation.GetAll("--plugin")});
  session.GetDocument().Reset(graph, {});
  RunAllNodes(session);
  if (cli::FindFigureKind(output) == cli::FigureKind::Chart || invocation.Has("--chart") ||
      (!isMovie && ShowsNoMesh(session)))
    return RenderChart(session, {width, height}, invocation);
  if (ShowsNoMesh(session)) throw cont::ErrorUsage("a movie needs a mesh to draw, but only tables are shown");
  Studio studio(session, shown);
  ApplyColors(session, invocation);
  RunAllNodes(session);
  for (std::size_t view = graph.Views.size(); invocation.Has("--view") && view-- > 0;) {
    session.ActivateView(view);
    studio.GetView().Frame(ReadSide(invocation.Get("--view")));
  }
  if (isMovie) return RenderMovie(session, studio, {width, height}, invocation);
  SavePicture(studio.TakePicture({width, height}), output);
}

void TakeScreenshot(Session& session, const std::string& path) {
  Studio studio(session, UsualSize);
  SavePicture(studio.TakePicture(UsualSize * studio.GetView().devicePixelRatioF()), path);
}

}  // namespace vizlet::gui
