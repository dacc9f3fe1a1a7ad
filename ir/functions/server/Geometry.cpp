#include "ir/functions/server/Server.h"

namespace eltc::server {
namespace {

using enum FunctionKind;

constexpr std::string_view measure = "(binary shape) -> double";
constexpr std::string_view count = "(binary shape) -> int";
constexpr std::string_view test = "(binary shape) -> boolean";
constexpr std::string_view asText = "(binary shape) -> string";
constexpr std::string_view derive = "(binary shape) -> binary";
constexpr std::string_view part = "(binary shape, int position) -> binary";
constexpr std::string_view combine = "(binary left, binary right) -> binary";
constexpr std::string_view relate = "(binary|string left, binary|string right) -> boolean";
constexpr std::string_view fromText = "(string wkt) -> binary";
constexpr std::string_view fromBytes = "(binary bytes, [int srid]) -> binary";
constexpr std::string_view fromPairs = "(double coordinate...) -> binary";
constexpr std::string_view fromPaths = "(array<double> coordinates...) -> binary";

constexpr auto geometry = std::to_array<Record>({
    {"st_point", "A point.", {"(double x, double y, [double z], [double m]) -> binary", fromText}},
    {"st_pointz", "A point with a height.", {"(double x, double y, double z, [double m]) -> binary"}},
    {"st_linestring",
     "A line through points.",
     {fromPairs, "(array<double> xs, array<double> ys) -> binary", "(array<binary> points) -> binary", fromText}},
    {"st_polygon", "A polygon with these corners.", {fromPairs, fromText}},
    {"st_multipoint", "Several points as one shape.", {fromPairs, fromText}},
    {"st_multilinestring", "Several lines as one shape.", {fromPaths, fromText}},
    {"st_multipolygon", "Several polygons as one shape.", {fromPaths, fromText}},
    {"st_geomcollection", "A collection of shapes, from well-known text.", {"(string wkt, [int srid]) -> binary"}},
    {"st_geomfromtext", "A shape from well-known text.", {"(string wkt, [int srid]) -> binary"}},
    {"st_geomfromjson", "A shape from Esri's JSON.", {"(string json) -> binary"}},
    {"st_geomfromgeojson", "A shape from GeoJSON.", {"(string json) -> binary"}},
    {"st_geomfromshape", "A shape from Esri's binary form.", {fromBytes}},
    {"st_geomfromwkb", "A shape from well-known binary.", {fromBytes}},
    {"st_pointfromwkb", "A point from well-known binary.", {fromBytes}},
    {"st_linefromwkb", "A line from well-known binary.", {fromBytes}},
    {"st_polyfromwkb", "A polygon from well-known binary.", {fromBytes}},
    {"st_mpointfromwkb", "Several points from well-known binary.", {fromBytes}},
    {"st_mlinefromwkb", "Several lines from well-known binary.", {fromBytes}},
    {"st_mpolyfromwkb", "Several polygons from well-known binary.", {fromBytes}},
    {"st_astext", "As well-known text.", {asText}},
    {"st_asjson", "As Esri's JSON.", {asText}},
    {"st_asgeojson", "As GeoJSON.", {asText}},
    {"st_asbinary", "As well-known binary.", {derive}},
    {"st_asshape", "In Esri's binary form.", {derive}},
    {"st_geometrytype", "The name of its kind.", {asText}},
    {"st_srid", "The number of its reference system.", {count}},
    {"st_setsrid", "The same coordinates in another reference system.", {"(binary shape, int srid) -> binary"}},
    {"st_dimension", "0 for points, 1 for lines and 2 for areas.", {count}},
    {"st_coorddim", "How many coordinates each point has.", {count}},
    {"st_numpoints", "How many points it has.", {count}},
    {"st_numgeometries", "How many shapes a collection has.", {count}},
    {"st_numinteriorring", "How many holes a polygon has.", {count}},
    {"st_x", "A point's x.", {measure}},
    {"st_y", "A point's y.", {measure}},
    {"st_z", "A point's height.", {measure}},
    {"st_m", "A point's measure.", {measure}},
    {"st_minx", "Its least x.", {measure}},
    {"st_miny", "Its least y.", {measure}},
    {"st_minz", "Its least height.", {measure}},
    {"st_minm", "Its least measure.", {measure}},
    {"st_maxx", "Its greatest x.", {measure}},
    {"st_maxy", "Its greatest y.", {measure}},
    {"st_maxz", "Its greatest height.", {measure}},
    {"st_maxm", "Its greatest measure.", {measure}},
    {"st_area", "Its area on a plane.", {measure}},
    {"st_length", "Its length on a plane.", {measure}},
    {"st_geodesiclengthwgs84", "Its length on the Earth, in metres.", {measure}},
    {"st_distance", "The least distance between two shapes.", {"(binary left, binary right) -> double"}},
    {"st_is3d", "Whether it has heights.", {test}},
    {"st_ismeasured", "Whether it has measures.", {test}},
    {"st_isempty", "Whether it has no point.", {test}},
    {"st_isclosed", "Whether a line ends where it starts.", {test}},
    {"st_issimple", "Whether it nowhere crosses itself.", {test}},
    {"st_isring", "Whether a line is closed and simple.", {test}},
    {"st_startpoint", "A line's first point.", {derive}},
    {"st_endpoint", "A line's last point.", {derive}},
    {"st_pointn", "One of its points, counted from 1.", {part}},
    {"st_geometryn", "One shape of a collection, counted from 1.", {part}},
    {"st_interiorringn", "One hole of a polygon, counted from 1.", {part}},
    {"st_exteriorring", "A polygon's outline.", {derive}},
    {"st_boundary", "Its boundary.", {derive}},
    {"st_centroid", "Its centre of mass.", {derive}},
    {"st_envelope", "The rectangle around it.", {derive}},
    {"st_buffer", "All that lies within a distance of it.", {"(binary shape, double distance) -> binary"}},
    {"st_convexhull", "The least convex shape around them all.", {"(binary shape...) -> binary"}},
    {"st_union", "All that lies in any of them.", {"(binary shape...) -> binary"}},
    {"st_intersection", "What lies in both.", {combine}},
    {"st_difference", "What lies in `left` alone.", {combine}},
    {"st_symmetricdiff", "What lies in exactly one.", {combine}},
    {"st_aggr_convexhull", "The least convex shape around those of a group.", {derive}, Aggregate},
    {"st_aggr_union", "All that lies in any shape of a group.", {derive}, Aggregate},
    {"st_equals", "Whether they cover the same points.", {relate}},
    {"st_disjoint", "Whether they share no point.", {relate}},
    {"st_intersects", "Whether they share a point.", {relate}},
    {"st_touches", "Whether they meet only at their boundaries.", {relate}},
    {"st_crosses", "Whether one passes through the other.", {relate}},
    {"st_overlaps", "Whether they share a part, and each has more.", {relate}},
    {"st_contains", "Whether `right` lies in `left`.", {relate}},
    {"st_within", "Whether `left` lies in `right`.", {relate}},
    {"st_envintersects", "Whether the rectangles around them meet.", {"(binary left, binary right) -> boolean"}},
    {"st_relate",
     "Whether they are related as a DE-9IM matrix says.",
     {"(binary left, binary right, string matrix) -> boolean"}},
    {"st_bin", "The number of the grid's cell that holds a point.", {"(number size, binary|string point) -> bigint"}},
    {"st_binenvelope",
     "A cell of the grid, by its number or by a point in it.",
     {"(number size, number|binary|string cell) -> binary"}},
});

} // namespace

void addGeometry(Registry &registry) { addRecords(registry, geometry); }

} // namespace eltc::server
