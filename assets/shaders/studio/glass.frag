#version 150
// Drawn over the lit picture. A BALL or a convex BLOCK bends light, and shows what its rays meet.
// Other glass is drawn twice: once to tint what lies behind it, and once to add what it reflects.

#include "colours.glsl"
#include "studio/packing.glsl"
#include "studio/surroundings.glsl"

uniform vec4 finish;  // roughness; then in mm, the part's bottom, its height and its least side
uniform vec4 layer;   // 1 to tint and 2 to add
uniform vec4 walls[26];  // of a convex part, in its own frame: normals, and their distances
uniform vec4 wall_count;

in vec3 normal;
flat in mat3 turn;

out vec4 colour;

const float INDEX = 1.5;
const float CLOUDINESS = 0.1;  // the share of light that it scatters, as moulded plastic does

float fresnel(float facing) { return 0.04 + 0.96 * pow(max(1.0 - facing, 0.0), 5.0); }

// From a point on the surface, where the normal is n: the next normal, and how far off it is.
vec4 wall_ahead(vec3 point, vec3 way, vec3 n) {
#ifdef BALL
    float slant = -dot(way, n);
    return vec4(normalize(n + 2.0 * slant * way), finish.w * slant);
#else
    vec3 own_point = in_grain + (point - position) * turn, own_way = way * turn;
    vec4 nearest = vec4(own_way, 1e3);
    for (int k = 0; k < int(wall_count.x); k++) {
        float closing = dot(walls[k].xyz, own_way);
        float far = (walls[k].w - dot(walls[k].xyz, own_point)) / max(closing, 1e-4);
        if (closing > 1e-4 && far < nearest.w) nearest = vec4(walls[k].xyz, max(far, 0.0));
    }
    return vec4(turn * nearest.xyz, nearest.w);
#endif
}

vec3 seen_along(vec3 point, vec3 way, float blur, float lit, float chance) {
    vec4 met = traced(point, way, 8, 0.3 * backdrop.w, chance);
    return mix(mirrored(way, blur, lit), met.rgb, met.a);
}

void main() {
    vec4 solid = texelFetch(surfaces, ivec2(gl_FragCoord.xy), 0), chance = chances();
    vec3 painted = to_linear(surface_colour()), tint = to_linear(ink.rgb);
    if (solid.z > 0.0 && solid.w > dot(to_depth, vec4(position, 1.0)) - 0.02) discard;
    vec3 n = normalize(gl_FrontFacing ? normal : -normal), view = normalize(eye.xyz - position);
#ifdef COLOURED
    tint = painted;
#endif
    float facing = clamp(dot(n, view), 0.02, 1.0), blur = 2.0 * finish.x * finish.x;
    float shine = fresnel(facing);
    float lit = step(behind(key_map, key_to_map, key_way, position + n * key_way.w, n), 0.0);
    vec3 reflected = shine * seen_along(position + n * overview.z, reflect(-view, n), blur, lit, chance.x);
    vec3 inward = refract(-view, n, 1.0 / INDEX);
    float slant = -dot(inward, n);
    vec3 glow = tint * CLOUDINESS * (key_light.rgb * lit * 0.6 + 1.5 * room.rgb);
    vec3 on_print = painted * (key_light.rgb * lit * abs(dot(n, key_way.xyz)) + 2.0 * room.rgb);
    vec3 own = mix(glow, on_print, printed.a);
    float clear = (1.0 - shine) * (1.0 - printed.a);
#if defined(BALL) || defined(BLOCK)
    vec3 point = position, way = inward, beyond = vec3(0.0);
    float path = 0.0;
    // At each face some light leaves, and the rest is reflected within.
    for (int bounce = 0; bounce < 5 && clear > 0.05; bounce++) {
        vec4 wall = wall_ahead(point, way, n);
        point += way * wall.w;
        path += wall.w;
        vec3 outward = refract(way, -wall.xyz, INDEX);
        float leaving = dot(outward, wall.xyz);
        float share = leaving > 0.0 ? clear * (1.0 - fresnel(leaving)) : 0.0;
        if (share > 0.0) {
            vec3 light = seen_along(point, outward, blur, lit, chance.y);
            beyond += share * light * pow(max(tint, 1e-4), vec3(0.3 + 0.5 * path / finish.w));
        }
        clear -= share;
        way = reflect(way, wall.xyz);
        n = wall.xyz;
    }
    colour = vec4(min(reflected + own + beyond + clear * tint * room.rgb, BRIGHTEST), COVERED);
#else
    // Each of its two faces gives half of the colour, and more where the way through is long.
    float path = 1.0 / slant;
    // Light that enters by an edge is trapped between the faces.
    if (wall_count.x > 0.0 && gl_FrontFacing && dot(wall_ahead(position, inward, n).xyz, n) > -0.5) path = 6.0;
    if (layer.x < 1.5) colour = vec4(pow(max(0.97 * tint, 1e-4), vec3(0.33 * min(path, 6.0))) * clear, COVERED);
    else colour = vec4(min(reflected + own, BRIGHTEST) * (gl_FrontFacing ? vec3(1.0) : sqrt(tint)), COVERED);
#endif
}
