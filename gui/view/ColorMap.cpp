#include "gui/view/ColorMap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <vtkColorTransferFunction.h>
#include <vtkMath.h>
#include <vtkNew.h>

#include <vizlet/cont/device/Error.h>
#include <vizlet/core/Text.h>

#include "gui/look/Text.h"
#include "gui/view/ColorTables.h"

namespace vizlet::gui {
namespace {

// The maps that are our own give CIELAB's lightness, chroma, and hue in degrees. Lightness changes evenly.

/// The chroma dips in the middle, where sRGB has no strong blue-greens.
Vec3f_64 TraceVioletToYellow(Float64 at) {
  return {std::lerp(31.0, 91.0, at), 30 + 150 * (at - 0.4) * (at - 0.4), std::lerp(312.0, 96.0, at)};
}

Vec3f_64 TraceHeat(Float64 at) {
  return {std::lerp(16.0, 96.0, at), 30 + 42 * std::sin(std::numbers::pi * at), std::lerp(-45.0, 100.0, at)};
}

Vec3f_64 TraceIce(Float64 at) {
  return {std::lerp(22.0, 96.0, at), std::lerp(50.0, 8.0, at * at / 2 + at / 2), std::lerp(295.0, 205.0, at)};
}

Vec3f_64 TraceGrey(Float64 at) { return {std::lerp(12.0, 98.0, at), 0, 0}; }

/// Pale grey in the middle, and equally dark at the ends.
template <int LowHue, int LowChroma, int HighHue, int HighChroma>
Vec3f_64 TraceDiverging(Float64 at) {
  const Float64 out = std::abs(2 * at - 1);
  const Float64 strength = std::sin(out * std::numbers::pi / 2);
  return {std::lerp(93.0, 38.0, out), strength * (at < 0.5 ? LowChroma : HighChroma),
          (at < 0.5 ? LowHue : HighHue) + (at < 0.5 ? -18 : 14) * (1 - out)};
}

Vec3f_64 ConvertPolarLab(const Vec3f_64& polar) {
  const Float64 hue = vtkMath::RadiansFromDegrees(polar[2]);
  Vec3f_64 color;
  vtkMath::LabToRGB(polar[0], polar[1] * std::cos(hue), polar[1] * std::sin(hue), &color[0], &color[1],
                    &color[2]);
  return color;
}

QColor ConvertToQColor(const Vec3f_64& color) {
  return {qRound(255 * color[0]), qRound(255 * color[1]), qRound(255 * color[2])};
}

std::vector<Vec3f_64> SampleColors(const std::function<Vec3f_64(Float64 position)>& colorAt) {
  std::vector<Vec3f_64> colors(257);
  for (int i = 0; Vec3f_64 & color : colors) color = colorAt(i++ / 256.0);
  return colors;
}

std::vector<Vec3f_64> SampleTrace(Vec3f_64 (*trace)(Float64)) {
  return SampleColors([trace](Float64 at) { return ConvertPolarLab(trace(at)); });
}

std::vector<Vec3f_64> DecodeColors(const char* digits) {
  const QByteArray bytes = QByteArray::fromHex(digits);
  std::vector<Vec3f_64> colors(static_cast<std::size_t>(bytes.size() / 3));
  for (int i = 0; i < bytes.size(); ++i)
    colors[static_cast<std::size_t>(i / 3)][i % 3] = static_cast<UInt8>(bytes[i]) / 255.0;
  return colors;
}

/// ParaView's names for VTK's ways to blend colours.
const std::map<std::string, int>& ListColorSpaces() {
  static const std::map<std::string, int> spaces{{"rgb", VTK_CTF_RGB},     {"hsv", VTK_CTF_HSV},
                                                 {"wrapped", VTK_CTF_HSV}, {"lab", VTK_CTF_LAB},
                                                 {"cielab", VTK_CTF_LAB},  {"ciede2000", VTK_CTF_LAB},
                                                 {"step", VTK_CTF_STEP},   {"diverging", VTK_CTF_DIVERGING}};
  return spaces;
}

ColorMap BlendMapPoints(const FieldColors& colors) {
  const vtkNew<vtkColorTransferFunction> blend;
  const auto space = ListColorSpaces().find(colors.MapSpace);
  blend->SetColorSpace(space != ListColorSpaces().end() ? space->second : VTK_CTF_RGB);
  blend->SetHSVWrap(colors.MapSpace == "wrapped");
  blend->AllowDuplicateScalarsOn();
  const auto get = [&](std::size_t index) { return std::clamp(colors.MapPoints[index], 0.0, 1.0); };
  for (std::size_t i = 0; i < colors.MapPoints.size(); i += 4) {
    // VTK's sort would mix up points at one position, which make a step.
    blend->AddRGBPoint(get(i) + 1e-12 * static_cast<Float64>(i), get(i + 1), get(i + 2), get(i + 3));
  }
  return {colors.Map, SampleColors([&](Float64 at) {
            Vec3f_64 color;
            blend->GetColor(at, color.GetPointer());
            return color;
          }),
          colors.MapSpace == "diverging"};
}

}  // namespace

Vec3f_64 ColorMap::At(Float64 position) const {
  if (Colors.empty()) return Vec3f_64(0);
  position = position > 0 ? std::min(position, 1.0) : 0;
  if (Bands > 1) position = std::min(std::floor(position * Bands) / (Bands - 1), 1.0);
  const Float64 place = (IsReversed ? 1 - position : position) * static_cast<Float64>(Colors.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  const Vec3f_64& above = Colors[std::min(below + 1, Colors.size() - 1)];
  return Colors[below] + (above - Colors[below]) * (place - std::floor(place));
}

QColor ColorMap::ColorAt(Float64 position) const { return ConvertToQColor(At(position)); }

const std::vector<ColorMap>& ListColorMaps() {
  static const std::vector<ColorMap> maps{
      {"viridis", DecodeColors(ViridisTable)},
      {"inferno", DecodeColors(InfernoTable)},
      {"plasma", DecodeColors(PlasmaTable)},
      {"turbo", DecodeColors(TurboTable)},
      {DefaultDivergingMap, DecodeColors(CoolToWarmTable), true},
      {"grey", SampleTrace(TraceGrey)},
      {"violet to yellow", SampleTrace(TraceVioletToYellow)},
      {"heat", SampleTrace(TraceHeat)},
      {"ice", SampleTrace(TraceIce)},
      {"blue to red", SampleTrace(TraceDiverging<285, 50, 30, 58>), true},
      {"teal to brown", SampleTrace(TraceDiverging<205, 25, 60, 48>), true}};
  return maps;
}

std::optional<std::string> FindMapName(const std::string& typed) {
  const auto squeeze = [](const std::string& name) {
    return ToQt(name).toLower().remove(' ').remove('-').remove('_').remove("to").remove("scale").replace(
        "gray", "grey");
  };
  const QString wanted = squeeze(typed);
  for (const ColorMap& map : ListColorMaps()) {
    if (squeeze(map.Name) == wanted) return map.Name;
  }
  return {};
}

ColorMap FindColorMap(const std::string& name) {
  const auto found = std::ranges::find(ListColorMaps(), FindMapName(name).value_or(""), &ColorMap::Name);
  return found == ListColorMaps().end() ? ListColorMaps().front() : *found;
}

ColorMap MakeColorMap(const FieldColors& colors, const std::string& fallback) {
  ColorMap map = colors.MapPoints.empty() ? FindColorMap(colors.Map.empty() ? fallback : colors.Map)
                                          : BlendMapPoints(colors);
  map.IsReversed = colors.IsReversed;
  map.Bands = colors.Bands;
  return map;
}

void ImportColorMap(const std::string& path, FieldColors& colors) {
  const auto refuse = [&](const std::string& cause) {
    return cont::ErrorFile("cannot read a colour map from " + path + ": " + cause);
  };
  QFile file(ToQtPath(path));
  if (!file.open(QFile::ReadOnly)) throw refuse(file.errorString().toStdString());
  QJsonParseError error{};
  const QJsonDocument json = QJsonDocument::fromJson(file.read(Id{16} << 20), &error);
  if (json.isNull()) throw refuse("it is not JSON: " + error.errorString().toStdString());
  const QJsonObject map = json.isArray() ? json.array().at(0).toObject() : json.object();
  std::vector<Float64> points;
  Range positions;
  for (const auto& number : map["RGBPoints"].toArray()) {
    const bool isPosition = points.size() % 4 == 0;
    const Float64 value = number.toDouble(std::nan(""));
    if (isPosition ? !(value >= positions.Max) : !Range(-1e-3, 1.001).Contains(value))
      throw refuse(R"(its "RGBPoints" must be rising values, each with red, green and blue from 0 to 1)");
    if (isPosition) positions.Include(value);
    points.push_back(value);
  }
  if (points.size() % 4 != 0 || points.size() > 16384 || !std::isnormal(positions.Length()))
    throw refuse(R"(it needs "RGBPoints" with 2 to 4,096 colours, as ParaView's Export writes)");
  for (std::size_t i = 0; i < points.size(); i += 4)
    points[i] = (points[i] - positions.Min) / positions.Length();
  const std::string space = Lowered(map["ColorSpace"].toString("RGB").toStdString());
  if (!ListColorSpaces().contains(space))
    throw refuse(R"(its "ColorSpace" is none of RGB, HSV, Lab, Diverging and Step)");
  colors.Map = map["Name"].toString(ToQt(FileNameOf(path))).toStdString();
  colors.MapPoints = std::move(points);
  colors.MapSpace = space == "hsv" && map["HSVWrap"].toBool() ? "wrapped" : space;
}

QColor GetCategoryColor(std::size_t index) {
  constexpr std::array hues{265.0, 65.0, 140.0, 25.0, 315.0, 200.0};
  constexpr std::array lightnesses{56.0, 80.0, 36.0, 68.0};
  const std::size_t round = index / hues.size();
  const Float64 hue = hues[index % hues.size()] + 23 * static_cast<Float64>(round);
  const Float64 lightness = lightnesses[round % lightnesses.size()] + (index % 6 == 1 ? 12 : 0);
  return ConvertToQColor(ConvertPolarLab({lightness, round % 2 == 0 ? 55.0 : 40.0, hue}));
}

}  // namespace vizlet::gui
