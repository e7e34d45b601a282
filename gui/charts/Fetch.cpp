#include "gui/charts/Fetch.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "gui/charts/Curves.h"
#include "gui/form/Values.h"
#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

QString ReadText(const pipeline::Properties& properties, const std::string& name,
                 const QString& fallback = {}) {
  const auto text = pipeline::GetProperty<std::string>(properties, name, {});
  return text.empty() ? fallback : ToQt(text);
}

engine::ChartAxis ReadSpread(const pipeline::Properties& options, const std::string& axis) {
  const auto readEnd = [&](const char* end) {
    const Float64 value = pipeline::GetProperty(options, axis + end, Nan64());
    return std::isnan(value) ? std::nullopt : std::optional(value);
  };
  return {pipeline::GetProperty(options, axis + "-log", false), readEnd("-min"), readEnd("-max")};
}

Plot::Axis ReadAxis(const pipeline::Properties& options, const std::string& axis, QStringList names) {
  names.removeDuplicates();
  const engine::ChartAxis spread = ReadSpread(options, axis);
  return {ReadText(options, axis + "-title", names.size() > 3 ? QString() : names.join(", ")),
          spread.IsLogarithmic, spread.Min, spread.Max};
}

/// The field that a filter was given; empty for none.
QString FindSubject(const Session& session, const Node& node) {
  const engine::FilterDescription* filter = session.FindFilter(node);
  if (filter == nullptr) return {};
  const auto field =
      std::ranges::find(filter->Parameters, plugin::ParameterKind::Field, &plugin::Parameter::Kind);
  return field != filter->Parameters.end() ? ToQt(FindValues(session, node)[field->Name]) : QString();
}

/// A line where the rows are in some order, and dots where they are not.
Plot::Marks ChooseMarks(const Plot::Curve& curve, const QString& style, bool isOrdered) {
  const int chosen = static_cast<int>(QStringList{"line", "dashes", "dots", "bars"}.indexOf(style));
  if (chosen >= 0) return static_cast<Plot::Marks>(chosen);
  if (!curve.Ends.Values.empty()) return Plot::Marks::Bars;
  const auto runsOneWay = [](const std::vector<Float64>& values) {
    return std::ranges::adjacent_find(values, std::not_fn(std::less())) == values.end() ||
           std::ranges::adjacent_find(values, std::not_fn(std::greater())) == values.end();
  };
  return isOrdered || runsOneWay(curve.X.Values) || runsOneWay(curve.Y.Values) ? Plot::Marks::Line
                                                                               : Plot::Marks::Dots;
}

/// Gathers the answers to one chart's questions.
struct PlotOrder {
  engine::Reply<Plot> Reply;
  std::size_t Open = 0;
  std::function<void(const engine::Reply<Plot>&)> Done;

  void Fail(const std::string& message) {
    if (!Reply.Failed) Reply.Failed = engine::Failure{message};
  }
  void CloseOne() {
    if (--Open > 0) return;
    std::erase_if(Reply.Value.Curves, [](const Plot::Curve& curve) { return curve.Y.Name.empty(); });
    Done(Reply);
  }
};

/// Says what tells a curve from the others: its node, its block, its column, or several of them.
QString NameCurve(const Session& session, const CurveChoice& curve, const std::vector<CurveChoice>& all) {
  const auto differs = [&](const auto& get) {
    return std::ranges::any_of(all, [&](const CurveChoice& other) { return get(other) != get(curve); });
  };
  QStringList parts;
  if (differs([](const CurveChoice& one) { return one.From.Node; }))
    parts.push_back(ToQt(session.GetGraph().Find(curve.From.Node)->Name));
  if (differs([](const CurveChoice& one) { return one.From.Block; }))
    parts.push_back("block " + QString::number(curve.From.Block));
  const auto isTwin = [&](const CurveChoice& other) {
    return other.From.Node == curve.From.Node && other.From.Place != curve.From.Place && other.Y == curve.Y;
  };
  const bool needsPlace =
      curve.From.Place == cont::Field::Association::Cells && std::ranges::any_of(all, isTwin);
  if (parts.isEmpty() || differs([](const CurveChoice& one) { return one.Y; }))
    parts.push_back(ToQt(curve.Y));
  if (needsPlace) parts.back() += " (cells)";
  return parts.join(": ");
}

/// Fills one of the order's curves. Returns what its x axis would be called.
QString AskForCurve(Session& session, const CurveChoice& choice, const QString& style,
                    const pipeline::Properties& options, Id mostRows, const std::shared_ptr<PlotOrder>& order,
                    std::size_t index) {
  const Node& node = *session.GetGraph().Find(choice.From.Node);
  const engine::ChartsAs kind = FindChartKind(session, choice.From);
  const std::vector<std::string> names = ListChartColumns(session, choice.From);
  const bool areBins = kind == engine::ChartsAs::Bins && names.size() > 2 && choice.X == names[0];
  engine::ChartQuestion question{{node.Id, choice.From.Block}, choice.From.Place, mostRows};
  if (!choice.X.empty()) question.Columns.push_back(choice.X);
  if (areBins) question.Columns.push_back(names[1]);
  question.Columns.push_back(choice.Y);
  question.X = ReadSpread(options, "x");
  question.Y = ReadSpread(options, order->Reply.Value.Curves[index].IsRight ? "right" : "y");
  if (!style.isEmpty() || kind != engine::ChartsAs::Nothing) question.IsLine = style != "dots";
  ++order->Open;
  session.UseEngine().Ask(question, [=, name = node.Name](const engine::Reply<engine::Chart>& reply) {
    if (reply.Failed) {
      order->Fail(name + ": " + reply.Failed->Message);
      return order->CloseOne();
    }
    const engine::Chart& chart = reply.Value;
    Plot::Curve& curve = order->Reply.Value.Curves[index];
    curve.X = choice.X.empty() ? engine::ChartColumn{"row", {chart.Ids.begin(), chart.Ids.end()}}
                               : chart.Columns.front();
    curve.Y = chart.Columns.back();
    if (areBins) curve.Ends = chart.Columns[1];
    curve.Look = ChooseMarks(curve, style, kind != engine::ChartsAs::Nothing);
    order->CloseOne();
  });
  if (!areBins) return choice.X.empty() ? "row" : ToQt(choice.X);
  const QString subject = FindSubject(session, node);
  return subject.isEmpty() ? ToQt(names[0] + " to " + names[1]) : subject;
}

}  // namespace

std::vector<pipeline::Figure> ListCharts(const Session& session, NodeId fallback) {
  std::vector<pipeline::Figure> charts = session.GetGraph().Charts;
  std::erase_if(charts, [](const pipeline::Figure& chart) {
    return std::ranges::none_of(chart.Items, &pipeline::Item::IsVisible);
  });
  if (charts.empty() && IsCurve(session, fallback))
    charts.push_back({{ChooseCurve(session, {fallback}).MakeItem()}});
  return charts;
}

void FetchPlot(Session& session, const pipeline::Figure& chart,
               std::function<void(const engine::Reply<Plot>&)> done, Id mostRows) {
  std::vector<pipeline::Item> items = chart.Items;
  std::erase_if(items, [&](const pipeline::Item& item) {
    return !item.IsVisible || session.GetGraph().Find(item.Node) == nullptr;
  });
  std::vector<CurveChoice> choices(items.size());
  std::ranges::transform(items, choices.begin(), std::bind_front(&CurveChoice::Read, std::cref(session)));

  // This function counts as one of the open questions, so that `done` waits for its end.
  const auto order = std::make_shared<PlotOrder>(PlotOrder{{}, 1, std::move(done)});
  Plot& plot = order->Reply.Value;
  plot.Curves.resize(items.size());
  QStringList across;
  std::array<QStringList, 2> sides;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const pipeline::Properties& display = items[index].Display;
    Plot::Curve& curve = plot.Curves[index];
    curve.Name = ReadText(display, "label", NameCurve(session, choices[index], choices));
    curve.Color = QColor(ReadText(display, "color"));
    if (!curve.Color.isValid()) curve.Color = GetCurveColor(index);
    curve.IsRight = ReadText(display, "axis") == "right";
    sides.at(curve.IsRight).push_back(ToQt(choices[index].Y));
    across.push_back(AskForCurve(session, choices[index], ReadText(display, "style"), chart.Options, mostRows,
                                 order, index));
  }
  plot.Title = ReadText(chart.Options, "title");
  plot.X = ReadAxis(chart.Options, "x", across);
  plot.Left = ReadAxis(chart.Options, "y", sides[0]);
  plot.Right = ReadAxis(chart.Options, "right", sides[1]);
  if (items.empty()) {
    QMetaObject::invokeMethod(
        &session, [order] { order->CloseOne(); }, Qt::QueuedConnection);
  } else {
    order->CloseOne();
  }
}

}  // namespace vizlet::gui
