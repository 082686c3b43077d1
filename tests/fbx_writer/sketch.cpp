#include "fbx_writer/sketch.hpp"

#include <bit>
#include <cmath>

namespace gg::test {
namespace {

Element properties(const Props& props) {
  Element block{"Properties70"};
  for (const Prop& prop : props) {
    Element line{"P", {prop.name, prop.type, std::string(), prop.flags}};
    line.fields.append_range(prop.values);
    block.children.push_back(std::move(line));
  }
  return block;
}

}  // namespace

Element text(std::string name, std::string value) { return {std::move(name), {std::move(value)}}; }

Element layer_element(const std::string& kind, const std::string& mapping, Element values, Element index_array,
                      const std::string& name) {
  const bool direct = index_array.name.empty();
  Element layer{"LayerElement" + kind,
                {0},
                {text("Name", name), text("MappingInformationType", mapping),
                 text("ReferenceInformationType", direct ? "Direct" : "IndexToDirect"), std::move(values)}};
  if (!direct) layer.children.push_back(std::move(index_array));
  return layer;
}

Id Sketch::object(const std::string& type, const std::string& name, const std::string& subclass, const Props& props,
                  std::vector<Element> children) {
  const Id id = (Id{1} << 40) + std::ssize(objects_);
  children.push_back(properties(props));
  objects_.push_back({type, {id, ObjectName{name, type}, subclass}, std::move(children)});
  return id;
}

void Sketch::connect(Id source, Id destination, const std::string& property) {
  connections_.push_back({"C", {std::string(property.empty() ? "OO" : "OP"), source, destination}});
  if (!property.empty()) connections_.back().fields.emplace_back(property);
}

Id Sketch::node(const std::string& name, Props props, Id parent, const std::string& subclass) {
  props.insert(props.begin(), {"InheritType", 1});
  const Id id = object("Model", name, subclass, props);
  connect(id, parent);
  return id;
}

Id Sketch::geometry(Id owner, Doubles points, Ints corners, std::vector<Element> layers) {
  layers.push_back({"Vertices", {std::move(points)}});
  layers.push_back({"PolygonVertexIndex", {std::move(corners)}});
  const Id id = object("Geometry", "", "Mesh", {}, std::move(layers));
  connect(id, owner);
  return id;
}

Id Sketch::triangle(Id owner, std::vector<Element> layers) {
  return geometry(owner, {1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, 1, ~2}, std::move(layers));
}

Id Sketch::material(Id owner, const std::string& name, const Props& props) {
  const Id id = object("Material", name, "", props, {text("ShadingModel", "phong")});
  connect(id, owner);
  return id;
}

Id Sketch::texture(Id owner, const std::string& property, const std::string& path, const Props& props, Bytes content) {
  std::vector<Element> clip{text("RelativeFilename", path)};
  if (!content.empty()) clip.push_back({"Content", {std::move(content)}});
  const Id id =
      object("Texture", "map", "", props, {text("FileName", "C:\\art\\" + path), text("RelativeFilename", path)});
  connect(object("Video", "clip", "Clip", {}, std::move(clip)), id);
  connect(id, owner, property);
  return id;
}

Id Sketch::skin(Id mesh) {
  const Id id = object("Deformer", "", "Skin");
  connect(id, mesh);
  return id;
}

Id Sketch::cluster(Id deformer, Id bone, Ints points, Doubles weights, std::array<double, 3> offset) {
  const Doubles matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, offset[0], offset[1], offset[2], 1};
  const Id id = object("Deformer", "", "Cluster", {},
                       {{"Indexes", {std::move(points)}}, {"Weights", {std::move(weights)}}, {"Transform", {matrix}}});
  connect(id, deformer);
  connect(bone, id);
  return id;
}

std::int64_t Sketch::ticks(double seconds) const {
  return std::llround(seconds * (new_time_code ? 141120000 : 46186158000));
}

void Sketch::take(const std::string& name, double start, double end) {
  stack_ = object("AnimationStack", name, "",
                  {{"LocalStart", static_cast<double>(ticks(start))}, {"LocalStop", static_cast<double>(ticks(end))}});
  layer({});
}

Id Sketch::layer(const Props& props) {
  layer_ = object("AnimationLayer", "layer", "", props);
  connect(layer_, stack_);
  return layer_;
}

void Sketch::animate(Id target, const std::string& property, const std::vector<Keys>& axes) {
  const Id channel = object("AnimationCurveNode", "", "");
  connect(channel, layer_);
  connect(channel, target, property);
  char axis = 'X';
  for (const Keys& keys : axes) {
    const std::string component = std::string("d|") + axis++;
    if (keys.values.empty()) continue;
    Longs times;
    for (const double seconds : keys.seconds) times.push_back(ticks(seconds));
    FloatBits data{Ints(4)};
    for (std::size_t i = 0; i < keys.data.size(); ++i) data.bits[i] = std::bit_cast<std::int32_t>(keys.data[i]);
    std::vector<Element> arrays{{"KeyTime", {times}},
                                {"KeyValueFloat", {keys.values}},
                                {"KeyAttrFlags", {Ints{keys.flags}}},
                                {"KeyAttrDataFloat", {data}},
                                {"KeyAttrRefCount", {Ints{static_cast<int>(times.size())}}}};
    for (const std::string side : {"Pre", "Post"}) {
      if (keys.beyond == 'C') continue;
      arrays.push_back({side + "-Extrapolation", {}, {{"Type", {keys.beyond}}, {"Repetition", {keys.repeats}}}});
    }
    connect(object("AnimationCurve", "", "", {}, std::move(arrays)), channel, component);
  }
}

Bytes Sketch::bytes(Format format) const {
  const Element flags{"OtherFlags", {}, {{"TCDefinition", {new_time_code ? 0 : 127}}}};
  const Element nodes{"ObjectType", {std::string("Model")}, {{"PropertyTemplate", {}, {properties(node_template)}}}};
  const Element materials{
      "ObjectType", {std::string("Material")}, {{"PropertyTemplate", {}, {properties(material_template)}}}};
  const Element info{"SceneInfo", {}, {properties(scene_info)}};
  return encode({{"FBXHeaderExtension", {}, {{"FBXVersion", {format.version}}, text("Creator", creator), flags, info}},
                 {"GlobalSettings", {}, {properties(settings)}},
                 {"Definitions", {}, {nodes, materials}},
                 {"Objects", {}, objects_},
                 {"Connections", {}, connections_}},
                format);
}

Sketch waving_sheet(int side, int bones, int takes) {
  Doubles points, uvs, normals;
  Ints corners;
  std::vector<Ints> held(bones);
  for (int point = 0; point < (side + 1) * (side + 1); ++point) {
    const int row = point / (side + 1), column = point % (side + 1);
    const double u = 1.0 * column / side, v = 1.0 * row / side;
    points.append_range(std::array{u, v, std::sin(9 * u + 5 * v) / 20});
    normals.append_range(std::array{-0.45 * std::cos(9 * u + 5 * v), -0.25 * std::cos(9 * u + 5 * v), 1.0});
    uvs.append_range(std::array{u, v});
    held[row * bones / (side + 1)].push_back(point);
    if (row < side && column < side)
      corners.append_range(std::array{point, point + 1, point + side + 2, ~(point + side + 1)});
  }
  Sketch sketch;
  const Id sheet = sketch.node("sheet", {}, 0, "Mesh");
  sketch.texture(sketch.material(sheet, "cloth"), "DiffuseColor", "cloth.png", {}, {1, 2, 3});
  const Id deformer = sketch.skin(sketch.geometry(
      sheet, points, corners,
      {layer_element("Normal", "ByVertice", {"Normals", {normals}}), layer_element("UV", "ByVertice", {"UV", {uvs}})}));
  std::vector<Id> chain;
  for (int bone = 0; bone < bones; ++bone) {
    chain.push_back(sketch.node("bone" + std::to_string(bone), {{"Lcl Translation", 0, 1.0 / bones, 0}},
                                bone == 0 ? 0 : chain.back(), "LimbNode"));
    sketch.cluster(deformer, chain.back(), held[bone], Doubles(held[bone].size(), 1), {0, -(bone + 1.0) / bones, 0});
  }
  for (int take = 0; take < takes; ++take) {
    sketch.take("wave" + std::to_string(take), 0, 2);
    for (int bone = 0; bone < bones; ++bone) {
      std::vector<Keys> axes(3, {.flags = Keys::progressive});
      for (int key = 0; key < 3 * 61; ++key) {
        const int frame = key / 3;
        axes[key % 3].seconds.push_back(frame / 30.0);
        axes[key % 3].values.push_back(static_cast<float>(8 * std::sin(frame / 5.0 + bone + take * (key % 3))));
      }
      sketch.animate(chain[bone], "Lcl Rotation", axes);
    }
  }
  return sketch;
}

}  // namespace gg::test
